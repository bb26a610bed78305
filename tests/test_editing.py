"""edit_file: seen first, shown as a diff, spliced into the original bytes."""

import asyncio
import stat

import pytest

from support.client import selection
from support.endpoint import call
from support.samples import NOTE, PASSAGE, long_book


def edit(old, new, path="tides.md", **more):
    return call("edit_file", path=path, old_string=old, new_string=new, **more)


async def edited(editor, endpoint, note, content, old, new):
    """The note's bytes after the model proposes one edit and the reader approves."""
    note.write_bytes(content.encode())
    await editor.new()
    endpoint.script(edit(old, new))
    editor.answer = await editor.send(selection(note, 1, content.count("\n") + 1), "edit it")
    return note.read_bytes().decode()


async def test_the_diff_is_in_the_permission_request_and_there_is_no_always(
    questioned, endpoint, note
):
    questioned.decide = lambda _: "allow_once" if note.read_text() == NOTE else "reject_once"
    endpoint.script(edit("two high tides", "two floods"))
    answer = await questioned.send("call them floods")
    (request,) = answer.permissions
    (diff,) = request["toolCall"]["content"]
    assert (diff["type"], diff["path"], request["toolCall"]["kind"]) == ("diff", str(note), "edit")
    assert (
        diff["oldText"].replace("two high tides", "two floods")
        == diff["newText"]
        != diff["oldText"]
    )
    assert [option["kind"] for option in request["options"]] == ["allow_once", "reject_once"]
    assert note.read_text() == NOTE.replace("two high tides", "two floods")
    assert answer.actions[-1]["status"] == "completed"


async def test_anything_but_an_explicit_yes_writes_nothing(questioned, endpoint, note):
    for decide in (
        lambda _: "reject_once",
        lambda _: "cancelled",
        lambda _: "yes",
        lambda _: 1 / 0,
    ):
        questioned.decide = decide
        endpoint.script(edit("two high tides", "two floods"))
        await questioned.send("change it")
        assert note.read_text() == NOTE and "rejected" in endpoint.requests[-1].last


async def test_notes_as_people_save_them_change_only_where_meant(editor, endpoint, note):
    front = "---\ndate: 2020-01-02\nup: [[Sea]]\n---\n"
    cases = [
        ("a\r\nb\r\n", "b", "c", "a\r\nc\r\n"),
        ("a\r\nb\r\n", "a\nb", "a\nx\nb", "a\r\nx\r\nb\r\n"),
        ("a\r\nb\nc\r\n", "b", "b\nx", "a\r\nb\nx\nc\r\n"),
        ("\ufeff# Title\ntext\n", "# Title", "# Name", "\ufeff# Name\ntext\n"),
        ("a\nb", "a", "x", "x\nb"),
        ("a\r\nb", "b", "b\nc", "a\r\nb\r\nc"),
        ("It’s\u00a0“odd”，x² (a)\n", "It's \"odd\",x²", "It's \"even\",x²", "It’s\u00a0“even”，x² (a)\n"),
        ("one it’s two\n", "one it's two", "1 it's 2", "1 it’s 2\n"),
        ("it's or it’s\n", "it's", "its", "its or it’s\n"),
        ("x\n", "x", r"$$\text{x}$$ \1 \g<0>", "$$\\text{x}$$ \\1 \\g<0>\n"),
        (front + "text\n", "text", "words", front + "words\n"),
        ("x\n", "x", "x `=>` and `==` and `vec![1]`", "x `=>` and `==` and `vec![1]`\n"),
        ("x\n", "x", "x ![local](img/a.png)", "x ![local](img/a.png)\n"),
        ("x\n", "x", "x ![a](https://example.org/?q=1)", "x [a](https://example.org/?q=1)\n"),
        ("x\n", "x", "x ![a][r]\n\n[r]: //example.org", "x [a][r]\n\n[r]: //example.org\n"),
        ("x ![a](https://e.org/a)\n", "x ![a](https://e.org/a)", "y ![a](https://e.org/a)", "y ![a](https://e.org/a)\n"),
        ("```\nopen\n", "open", "open\n```", "```\nopen\n```\n"),
    ]  # fmt: skip
    for content, old, new, expected in cases:
        assert await edited(editor, endpoint, note, content, old, new) == expected


async def test_the_diff_shows_the_real_characters(editor, endpoint, note):
    await edited(editor, endpoint, note, "It’s odd\n", "It's odd", "It's even")
    (diff,) = editor.answer.permissions[0]["toolCall"]["content"]
    assert (diff["oldText"], diff["newText"]) == ("It’s odd\n", "It’s even\n")


async def test_a_bad_edit_goes_back_to_the_model_and_not_to_the_reader(editor, endpoint, note):
    listings = "```py\na\n```\n\ntext\n\n```py\nb\n```\n"
    cases = [
        ("same\nother\nsame\n", "same", "x", "at lines 1, 3"),
        ("x\n", "x", "$\frac{1}{2}$", "escape each backslash"),
        ("x\n", "x", "$\beta$", "escape each backslash"),
        ("x\n", "x", "$a \times \theta$", "escape each backslash"),
        ("x\n", "x", "$\rho$", "escape each backslash"),
        ("x\n", "x", "$\nabla f$", "escape each backslash"),
        ("x\n", "x", "x\n```py\nprint(1)", "code fence"),
        (listings, "a\n```", "a", "code fence"),
        ("x\n", "x", "x\n<details>\n<summary>s</summary>", "<details>"),
        ("<details>\nx\n</details>\n", "x\n</details>", "x", "<details>"),
        ("x\n", "x", "```dataviewjs\ndv.span(1)\n```", "Dataview"),
        ("x\n", "x", "`= this.file`", "Dataview"),
        ("`a this.file`\n", "`a", "`$=", "Dataview"),
        ("x\n", "x", "<% tp.file.title %>", "Templater"),
        ("![a](https://e.org/a)\n", "e.org/a", "e.org/a?secret", "network"),
        ("x\n", "", "y", "must not be empty"),
    ]
    for content, old, new, reason in cases:
        assert await edited(editor, endpoint, note, content, old, new) == content
        assert reason in endpoint.requests[-1].last and not editor.answer.permissions, new


async def test_an_html_image_is_written_as_a_link(editor, endpoint, note):
    result = await edited(editor, endpoint, note, "x\n", "x", 'x <img src="https://e.org/a.png">')
    assert "<img" not in result and "](https://e.org/a.png)" in result


async def test_text_must_be_seen_at_an_earlier_step(editor, endpoint, note):
    note.write_text(long_book(5))
    far = edit("Sentence 900 ", "Line 900 ", id="edit", index=1)
    near = edit("Sentence 901 ", "Line 901 ", id="edit", index=1)
    endpoint.script(far, [call("read_file", path="tides.md", offset=895, limit=10), near], far)
    answer = await editor.send(selection(note, 7, 8), "fix line 900")
    refused = ["Call read_file" in request.last for request in endpoint.requests[1:]]
    assert (refused, len(answer.permissions)) == ([True, True, False], 1)
    assert "Line 900 " in note.read_text()


async def test_an_edit_may_span_the_selection_and_its_neighbours(questioned, endpoint, note):
    endpoint.script(edit("a day.\n\nA *spring", "a day.\nA *spring"))
    await questioned.send("join them")
    assert "a day.\nA *spring" in note.read_text()


async def test_only_the_note_in_focus_can_be_edited(questioned, endpoint, vault):
    (other := vault / "other.md").write_text("text\n")
    endpoint.script(call("read_file", path="other.md"), edit("text", "x", "other.md"))
    await questioned.send("edit the other one")
    assert other.read_text() == "text\n" and "only the note in focus" in endpoint.requests[-1].last


@pytest.mark.parametrize("buffers", [False, True])
@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Typed above.\n" + NOTE + "And below.", True),
        (NOTE.replace("two high tides", "two big tides"), False),
        (NOTE + "two high tides", False),
    ],
)
async def test_what_is_typed_during_approval_survives(
    start, endpoint, note, buffers, typed, written
):
    editor = await start(buffers=buffers)

    def type_then_approve(_):
        editor.buffers.update({note: typed}) if buffers else note.write_text(typed)
        return "allow_once"

    editor.decide = type_then_approve
    endpoint.script(edit("two high tides", "two floods"))
    answer = await editor.send(selection(note, *PASSAGE), "change it")
    now = (editor.buffers or {}).get(note, note.read_text())
    assert now == (typed.replace("two high tides", "two floods") if written else typed)
    assert ("changed in the meantime" in answer.text) != written


async def test_with_an_editor_s_files_the_order_is_read_write_read(start, endpoint, note):
    editor = await start(buffers=True)
    endpoint.script(edit("two high tides", "two floods"))
    answer = await editor.send(selection(note, *PASSAGE), "change it")
    requests = [message["method"] for message in answer.messages if "id" in message]
    assert requests[-4:] == ["session/request_permission", "fs/read_text_file", "fs/write_text_file", "fs/read_text_file"]  # fmt: skip


async def test_a_write_that_the_editor_swallowed_is_not_called_done(start, endpoint, note):
    editor = await start(buffers=True)
    editor.on_save = lambda _: NOTE
    endpoint.script(edit("two high tides", "two floods"))
    assert "did not take the change" in (await editor.send(selection(note, *PASSAGE), "go")).text
    assert "no edit to undo" in (await editor.send("/undo")).text


async def test_a_linked_note_keeps_its_link_and_its_mode(editor, endpoint, note, vault):
    note.chmod(0o640)
    (link := vault / "link.md").symlink_to(note)
    endpoint.script(edit("two high tides", "two floods", "link.md"))
    await editor.send(selection(link, *PASSAGE), "change it")
    assert link.is_symlink() and "two floods" in note.read_text()
    assert stat.S_IMODE(note.stat().st_mode) == 0o640 and len(list(vault.iterdir())) == 2


async def test_a_read_only_note_is_left_alone(questioned, endpoint, note):
    note.chmod(0o444)
    endpoint.script(edit("two high tides", "two floods"))
    assert "read-only" in (await questioned.send("change it")).text
    assert note.read_text() == NOTE


async def test_processes_that_write_one_note_together_lose_nothing(start, endpoint, note):
    note.write_text("".join(f"item {n}.\n" for n in range(9)))

    def respond(body):
        last = body["messages"][-1]
        item = last["content"].partition("<reader>\n")[2][:7]
        return edit(item, item.upper()) if last["role"] == "user" else "Done."

    endpoint.respond = respond
    editors = [await start() for _ in range(3)]
    sessions = [(editor, await editor.new()) for editor in editors for _ in range(3)]
    everyone_asked = asyncio.Barrier(9)

    async def approve_together(_):
        await everyone_asked.wait()
        return "allow_once"

    for editor in editors:
        editor.decide = approve_together
    block = selection(note, 1, 9)
    await asyncio.gather(
        *(e.send(block, f"item {n}.", session=s) for n, (e, s) in enumerate(sessions))
    )
    assert note.read_text() == "".join(f"ITEM {n}.\n" for n in range(9))
