from itertools import pairwise

import pytest

from support.client import selection, until
from support.endpoint import Hold, margin
from support.samples import ASKS, PASSAGE, QUESTION, judges

EVIDENCE = "SELECT verdict, rung, help, closes FROM evidence ORDER BY at"


async def next_hint(editor, endpoint):
    """The rung that /hint reaches, or None if no question is open."""
    if "No question is open" in (await editor.send("/hint")).text:
        return None
    moves = ("worth rereading", "narrower question", "explain the answer fully")
    return next(rung for rung, move in enumerate(moves, 1) if move in endpoint.requests[-1].last)


async def answer(editor, endpoint, verdict, words="it is flung outward", **more):
    endpoint.script(judges(verdict, words, **more))
    return await editor.send(words)


async def test_the_margin_note_is_kept_from_the_reader_however_it_is_split(editor, endpoint, note):
    endpoint.script(list(ASKS))
    assert (await editor.send(selection(note, *PASSAGE))).text == QUESTION
    await editor.send("/hint")
    assert endpoint.requests[1].body["messages"][2]["content"] == ASKS
    assert "the pull differs with distance" in endpoint.requests[1].last


async def test_a_right_answer_is_evidence_and_closes_the_question(questioned, endpoint, query):
    reply = await answer(questioned, endpoint, "right", "It is pulled less.")
    assert "/save" in reply.text
    assert query("SELECT concept, words, verdict, help, judge, question FROM evidence") == [
        ("tidal force", "It is pulled less.", "right", "unaided", "model", QUESTION)
    ]
    assert "The Moon pulls the near side" in query("SELECT anchor FROM evidence")[0][0]
    assert await next_hint(questioned, endpoint) is None


async def test_wrong_answers_climb_to_an_explanation(questioned, endpoint, query):
    for move in ("worth rereading", "narrower question", "explain the answer fully"):
        await answer(questioned, endpoint, "wrong")
        assert move in endpoint.requests[-1].last
    assert query(EVIDENCE) == [
        ("wrong", 0, "unaided", 0),
        ("wrong", 1, "hinted", 0),
        ("wrong", 2, "told", 1),
    ]
    assert await next_hint(questioned, endpoint) is None


async def test_three_hints_end_in_being_told(questioned, endpoint, query):
    assert [await next_hint(questioned, endpoint) for _ in range(4)] == [1, 2, 3, None]
    assert query(EVIDENCE) == [(None, 3, "told", 1)]


async def test_being_stuck_climbs_without_a_verdict(questioned, endpoint, query):
    endpoint.script("Try line 6." + margin(reader="stuck"))
    await questioned.send("no idea")
    assert (query(EVIDENCE), await next_hint(questioned, endpoint)) == ([], 2)


@pytest.mark.parametrize(("times", "rung"), [(1, 1), (2, 2)])
async def test_partly_right_stays_once_and_then_climbs(questioned, endpoint, times, rung):
    for _ in range(times):
        await answer(questioned, endpoint, "partial")
    assert await next_hint(questioned, endpoint) == rung


async def test_a_right_answer_to_the_narrower_question_stays_on_its_rung(
    questioned, endpoint, query
):
    for _ in range(2):
        await questioned.send("/hint")
    endpoint.script(f"Yes. {QUESTION}" + margin(reader="answer"))
    await questioned.send("the centre is nearer")
    assert "narrower question only" in endpoint.requests[-1].last
    assert (query(EVIDENCE), await next_hint(questioned, endpoint)) == ([], 3)


@pytest.mark.parametrize("words", ["what is a bulge?", "/explain", "/examples"])
async def test_asking_is_no_attempt_but_counts_as_help(questioned, endpoint, query, words):
    endpoint.script("A rise." + margin(reader="question", verdict="wrong", quote="a bulge"))
    await questioned.send(words)
    await answer(questioned, endpoint, "right")
    assert query(EVIDENCE) == [("right", 0, "hinted", 1)]


@pytest.mark.parametrize("quote", ["words never said", ""])
async def test_a_verdict_that_does_not_quote_the_reader_is_void(questioned, endpoint, query, quote):
    endpoint.script(judges("right", quote))
    await questioned.send("got it")
    assert (query(EVIDENCE), await next_hint(questioned, endpoint)) == ([], 1)


async def test_a_new_concept_is_ignored_while_a_question_is_open(questioned, endpoint):
    await answer(
        questioned, endpoint, "wrong", reply="And lag?", concept="lag", key=["orbit"], next=["x?"]
    )
    await questioned.send("/hint")
    assert QUESTION in endpoint.requests[-1].last and "orbit" not in endpoint.requests[-1].last
    assert "/next" not in questioned.so_far.text


async def test_at_most_three_questions_come_in_a_row(questioned, endpoint):
    for deeper in ("second", "third", "fourth"):
        await answer(questioned, endpoint, "right", reply=f"Yes. The {deeper}?", concept=deeper)
    assert ["Ask nothing more" in r.last for r in endpoint.requests[1:]] == [False, False, True]
    assert await next_hint(questioned, endpoint) is None


async def test_a_dispute_replaces_the_verdict_once(questioned, endpoint, query):
    await answer(questioned, endpoint, "wrong", "the pull is weaker there")
    for verdict in ("right", "wrong"):
        endpoint.script("Well." + margin(reader="dispute", verdict=verdict, quote="pull is weaker"))
        await questioned.send("but I said that")
    assert query(EVIDENCE) == [("right", 0, "unaided", 1)]
    assert await next_hint(questioned, endpoint) is None


async def test_tell_closes_as_told_and_skip_leaves_nothing(questioned, endpoint, query):
    await questioned.send("/skip")
    assert (query(EVIDENCE), len(endpoint.requests)) == ([], 1)
    endpoint.script(ASKS)
    await questioned.send("/ask")
    await questioned.send("/tell")
    assert query(EVIDENCE) == [(None, 3, "told", 1)]


async def test_follow_ups_are_offered_and_picked_by_number(questioned, endpoint):
    reply = await answer(
        questioned, endpoint, "right", next=["And the Sun?", "And lakes?", "More?"]
    )
    assert "`/next 2` And lakes?" in reply.text and "More?" not in reply.text
    assert "from 1 to 2" in (await questioned.send("/next 3")).text
    await questioned.send("/next 2")
    assert "<reader>\nAnd lakes?\n" in endpoint.requests[-1].last


async def test_the_same_selection_again_keeps_the_question(questioned, endpoint, note, query):
    endpoint.script(judges("right", "less pull"))
    await questioned.send(selection(note, *PASSAGE), "less pull")
    assert "<selection>" not in endpoint.requests[-1].last and len(query(EVIDENCE)) == 1


async def test_a_new_selection_parks_the_question_unless_the_words_answer_it(
    questioned, endpoint, note, query
):
    endpoint.script(judges("wrong", "this line"))
    await questioned.send(selection(note, 9, 9), "because of this line")
    assert await next_hint(questioned, endpoint) == 2
    endpoint.script("It is lag." + margin(reader="question"))
    await questioned.send(selection(note, 14, 14), "what is this?")
    assert (len(query(EVIDENCE)), await next_hint(questioned, endpoint)) == (1, None)


@pytest.mark.parametrize("ending", ["", '<!--tutor {"verdict": "excellent"}-->', "<!--tutor {oops"])
async def test_a_missing_or_invalid_note_is_fetched_in_the_background(
    questioned, endpoint, query, ending
):
    endpoint.script("That is it." + ending)
    endpoint.grade = lambda _: (
        '```json\n{"reader": "answer", "verdict": "right", "quote": "less"}\n```'
    )
    assert (await questioned.send("less pull")).text == "That is it."
    await until(lambda: query(EVIDENCE))
    assert (query(EVIDENCE), len(endpoint.grading_requests)) == ([("right", 0, "unaided", 1)], 1)


async def test_a_note_that_never_comes_records_nothing_and_blocks_nothing(
    questioned, endpoint, query
):
    endpoint.script("That is it.")
    endpoint.grade = lambda _: Hold()
    await questioned.send("less pull")
    assert (await next_hint(questioned, endpoint), query(EVIDENCE)) == (1, [])
    await until(lambda: endpoint.grading_requests[0].hung_up)


async def test_a_turn_that_neither_asks_nor_answers_needs_no_note(editor, endpoint, note):
    await editor.send(selection(note, *PASSAGE), "/explain")
    await editor.send("what is a bulge?")
    await editor.send("/help")
    assert not endpoint.grading_requests


async def test_each_request_extends_the_one_before(questioned, endpoint, note):
    for blocks in (["/hint"], ["a guess"], [selection(note, 14, 14)], ["/explain"]):
        await questioned.send(*blocks)
    bodies = [request.body for request in endpoint.requests]
    for earlier, later in pairwise(bodies):
        assert later["messages"][: len(earlier["messages"])] == earlier["messages"]
        assert later["tools"] == earlier["tools"]


async def test_the_same_selection_by_itself_repeats_the_open_question(questioned, endpoint, note):
    await questioned.send("/hint")
    assert QUESTION in (await questioned.send(selection(note, *PASSAGE))).text
    assert await next_hint(questioned, endpoint) == 2


@pytest.mark.parametrize("typed", ["／skip", "、skip", "/skip。"])
async def test_a_command_may_be_typed_with_a_chinese_input_method(questioned, endpoint, typed):
    await questioned.send(typed)
    assert len(endpoint.requests) == 1 and not (await questioned.ask_for("state"))["question"]
