"""The Feynman loop, whatever the model does with it."""

import json
import random

import pytest

from support.client import selection
from support.endpoint import Cut, Status, call, margin
from support.samples import PASSAGE, judges

SECTION = {"heading": "Why", "prose": "See [L5].", "code": "x = '```'", "language": "py"}
EXTRAS = {"diagram": "```mermaid\ngraph LR; A-->B\n```", "analogy": "A stretched scarf."}
CARD = call("teach", title="Tidal force", summary="Pull differs.", sections=[SECTION | EXTRAS])
ASK = call("ask_user", question="In your words?", options=["It spins", "Pull differs"])
FORMS = {"elicitation": {"form": {}}}


def judged(verdict, quote):
    return judges(verdict, quote, "So.", right=["two bulges"], wrong=["spin"], missing=["distance"])


@pytest.fixture
async def taught(editor, endpoint, note):
    endpoint.script(CARD, ASK)
    editor.lesson = await editor.send(selection(note, *PASSAGE), "/learn tides")
    return editor


async def test_a_card_is_good_markdown_with_its_data_and_the_question_ends_the_turn(
    taught, endpoint
):
    text = taught.lesson.text
    assert text.startswith("### Tidal force\n\n**Pull differs.**\n\n#### Why\n\nSee [L5](file:")
    assert "````py\nx = '```'\n````\n\n```mermaid\ngraph LR; A-->B\n```\n\n" in text
    assert "scarf.\n\nIn your words?\n\n1. It spins\n2. Pull differs" in text
    (card,) = taught.lesson.panels("card")
    assert card["sections"][0]["diagram"] == "graph LR; A-->B" and len(endpoint.requests) == 2


async def test_a_gap_is_explained_once_more_and_the_question_counts_once(
    taught, endpoint, query, start
):
    await taught.kill()
    editor = await start(session=False)
    assert (await editor.load(taught.session)).panels("choices")
    endpoint.script(judged("wrong", "spins"), CARD, ASK, judged("right", "differs"))
    answer = await editor.send("选１")
    assert "<reader>\nIt spins" in endpoint.requests[2].last
    assert "✓ Right: two bulges\n- ✗ Wrong: spin\n- ○ Missing: distance" in answer.text
    assert (
        "only this, from a new angle and in under 100 words: spin; distance"
        in endpoint.requests[3].last
    )
    assert "You have it" in (await editor.send("the pull differs")).text
    assert query("SELECT verdict, help, closes FROM evidence ORDER BY at") == [
        ("wrong", "hinted", 0),
        ("right", "hinted", 1),
    ]


async def test_with_forms_the_whole_loop_runs_in_one_turn(start, endpoint, query):
    editor = await start(capabilities=FORMS)
    editor.fill_in = lambda _: {"action": "accept", "content": {"words": "it spins"}}
    endpoint.script(*[CARD, ASK, judged("wrong", "spins")] * 3)
    answer = await editor.send("/learn tides")
    fields = answer.forms[0]["requestedSchema"]["properties"]
    assert fields["choice"]["enum"] == ["It spins", "Pull differs"] and "words" in fields
    assert len(answer.forms) == len(answer.panels("card")) == len(answer.panels("judgement")) == 2
    assert query("SELECT help FROM evidence WHERE closes") == [("told",)]
    assert "Tidal force" in (await editor.send("/profile")).text


async def test_a_model_cannot_skip_the_teach_back_or_the_judgement(editor, endpoint):
    endpoint.script("Tides are simple. All done!", "Great, mastered!")
    assert "How would you explain “tides”" in (await editor.send("/learn tides")).text
    endpoint.grade = lambda _: json.dumps(
        {"verdict": "partial", "quote": "moon", "missing": ["far side"]}
    )
    answer = await editor.send("the moon")
    assert answer.panels("judgement")[0]["missing"] == ["far side"] and answer.panels("choices")


async def test_a_failed_grading_is_no_zero(taught, endpoint, query):
    endpoint.grade = lambda _: Status(500, "down")
    assert "nothing is recorded" in (await taught.send("the moon")).text
    assert query("SELECT * FROM evidence") == []


async def test_a_question_back_is_answered_and_not_graded(taught, endpoint, query):
    endpoint.script(
        "A bulge is a heap." + margin(reader="question", verdict="wrong", quote="bulge")
    )
    assert "When you are ready" in (await taught.send("what is a bulge?")).text
    assert query("SELECT * FROM evidence") == []


@pytest.mark.parametrize("way", ["/skip", "/tell", "/learn off", "不学了", "stop", "select"])
async def test_the_reader_can_leave_at_any_time(taught, endpoint, note, query, way):
    await taught.send(*([selection(note, 14, 14), "and this?"] if way == "select" else [way]))
    assert (await taught.send("hello")).text == "Noted."
    assert "You taught" not in endpoint.requests[-1].last and query("SELECT * FROM evidence") == []


async def test_the_switch_adds_the_tools_and_leaves_other_requests_alone(editor, endpoint):
    def offered():
        return {tool["function"]["name"] for tool in endpoint.requests[-1].body["tools"]}

    await editor.send("hello")
    assert not offered() & {"teach", "ask_user"}
    (update,) = (await editor.send("/learn on")).updates("config_option_update")
    assert {o["id"]: o["currentValue"] for o in update["configOptions"]}["learn"] == "on"
    assert (await editor.send("hello")).text == "Noted." and offered() >= {"teach", "ask_user"}
    endpoint.script(CARD, "Done.")
    assert (await editor.send("what is a tide?")).panels("choices")


@pytest.mark.parametrize("forms", [False, True])
async def test_whatever_the_model_does_the_loop_ends_within_its_bounds(
    start, endpoint, query, forms
):
    rng = random.Random(forms)
    editor = await start(capabilities=FORMS if forms else None)
    editor.fill_in = lambda _: rng.choice(
        [{"action": "accept", "content": {"words": "mine"}}] * 4 + [{"action": "cancel"}]
    )
    notes = [judged(verdict, "mine") for verdict in ("right", "partial", "wrong", "wrong")]
    notes += ["Hm." + margin(reader=kind) for kind in ("question", "other", "stuck")]
    both = [CARD, call("ask_user", id="b", index=1, question="Q?", options=["a", "b"])]
    odd = ["Mastered!", [], call("teach"), call("ask_user", question="Q?"), ["x", Cut()], both]
    endpoint.respond = lambda _: rng.choice([CARD, CARD, ASK, ASK, *notes, *odd])
    endpoint.grade = lambda _: rng.choice([*notes, "no"])

    def over():
        last = query("SELECT body FROM journal WHERE kind = 'lesson' ORDER BY id DESC LIMIT 1")
        return not last or '"over"' in last[0][0]

    for _ in range(40):
        answers = [await editor.send("/learn tides")]
        while not over():
            answers.append(await editor.send("mine"))
            assert len(answers) < 9
        asked = sum(len(answer.forms if forms else answer.panels("choices")) for answer in answers)
        assert sum(len(answer.panels("card")) for answer in answers) <= asked <= 2
    counted = query("SELECT count(*) FROM evidence WHERE closes GROUP BY question_id")
    assert set(counted) == {(1,)}


async def test_assent_is_no_teach_back_and_a_dispute_revises_the_real_answer(
    taught, endpoint, query
):
    assert "/skip" in (await taught.send("懂了")).text and len(endpoint.requests) == 2
    endpoint.script(
        judged("wrong", "differs"),
        CARD,
        ASK,
        "Fair." + margin(reader="dispute", verdict="right", quote="misjudged"),
    )
    await taught.send("the pull differs")
    await taught.send("you misjudged me")
    assert query("SELECT words, verdict, closes FROM evidence") == [
        ("the pull differs", "right", 1)
    ]
