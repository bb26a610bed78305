"""Nothing is lost: not to a kill, a crowd, a full disk or a damaged store."""

import asyncio
import os
import random
import re
import sqlite3
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import anyio
import pytest
from acp import RequestError

from support.client import BOUND_BY_FILE_MODES, selection, until
from support.endpoint import Cut, Finish, Hold, Status, call, margin, thinking
from support.samples import ASKS, NOTE, PASSAGE, QUESTION, judges, long_book
from support.soak import rounds


def callouts(note):
    return re.findall(r"\[!socratic\]- (\S+)", note.read_text())


def without_callouts(text):
    return re.sub(r"\n> \[!socratic\]- \S+\n> Body\.\n", "", text)


async def test_a_kill_at_any_point_leaves_whole_notes_turns_and_edits(start, endpoint, note):
    rng, finished, session = random.Random(8), [], None
    note.write_text(original := long_book(60))

    async def study(editor, name):
        for turn in range(1_000):
            endpoint.respond = lambda _, title=f"{name}-{turn}": [title, "\nBody."]
            await editor.send(selection(note, 7, 16), f"/save {name}-{turn}" if turn % 2 else "hm")
            finished.append(f"{name}-{turn}")

    for kill in range(rounds(6, 200)):
        editor = await start(session=not session)
        if session:
            replayed = await editor.load(session)
            heard = replayed.text + replayed.chunks("user_message_chunk")
            assert all(title in heard for title in finished)
        session, before = editor.session, len(finished)
        work = asyncio.create_task(study(editor, kill))
        await until(lambda before=before: len(finished) > before)
        await anyio.sleep(rng.uniform(0, 0.15))
        await editor.kill()
        work.cancel()
        with suppress(asyncio.CancelledError, ConnectionError):
            await work
        assert without_callouts(note.read_text()) == original
        assert {title for title in finished[before:] if int(title.split("-")[1]) % 2} <= set(
            callouts(note)
        )

        tidier = await start(model=False)
        while "no edit to undo" not in (await tidier.send("/undo")).text:
            pass
        assert note.read_text() == original
        await tidier.stop()


async def test_four_processes_of_eight_sessions_lose_no_edit(start, endpoint, note):
    note.write_text(original := long_book(3))
    endpoint.respond = lambda body: (
        re.search(r"(?<=<reader>\n)save-[\d-]+", body["messages"][-1]["content"])[0] + "\nBody."
    )
    editors = [await start(session=False) for _ in range(4)]
    turns = range(rounds(1, 6))

    async def save(editor, name, line):
        session = await editor.new()
        for turn in turns:
            answer = await editor.send(
                selection(note, line, line, content=original.split("\n")[line - 1]),
                f"/save save-{name}-{turn}",
                session=session,
            )
            assert answer.text.startswith("Saved in"), answer.text

    await asyncio.gather(
        *(
            save(editor, f"{p}-{s}", 7 + 11 * (s % 4))
            for p, editor in enumerate(editors)
            for s in range(8)
        )
    )
    assert sorted(callouts(note)) == sorted(
        f"save-{p}-{s}-{t}" for p in range(4) for s in range(8) for t in turns
    )
    assert without_callouts(note.read_text()) == original


MESSAGES = [
    "hello", "less", "/ask", "/hint", "/tell", "/skip", "/save", "/undo", "/redo", "/compact", "/deep",
    "/learn tides", "/quiz", "/review", "/where", "/recall moon", "/challenge", "/profile", "1",
    "build me a billing service", "just do it", "/export", "/learn on",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(rounds(2, 20)))
async def test_any_interleaving_answers_every_request_and_writes_nothing_unapproved(
    start, endpoint, note, vault, seed
):
    """The fixtures then check that every model request was valid and that nothing was logged."""
    rng, approved, typed = random.Random(seed), [], []
    editor = await start(buffers=bool(seed % 2))

    def respond(_):
        stamp = f"model{rng.randrange(10**9)}x"
        return rng.choice(
            [
                ASKS,
                judges(rng.choice(["right", "partial", "wrong"]), "less"),
                f"Title\n{stamp}",
                call("read_file", path="tides.md"),
                call(
                    "edit_file",
                    path="tides.md",
                    old_string="So most",
                    new_string=f"{stamp} So most",
                ),
                call("write_file", path=f"{stamp}.md", content=stamp),
                call("teach", title="T", summary="S", sections=[{"prose": "P"}]),
                call("ask_user", question="Q?", options=["a", "b"]),
                call("search", "{"),
                ["Half", Cut(clean=False)],
                [thinking("Hm.")],
                [margin(), Finish("length")],
                Status(429, "later", {"Retry-After": "0"}),
                Status(400, {"error": {"message": "prompt is too long"}}),
                ["Wait", Hold()],
            ]
        )

    async def decide(request):
        await anyio.sleep(rng.uniform(0, 0.02))
        if (
            kind := rng.choice(["allow_once", "allow_once", "reject_once", "cancelled", "?"])
        ) == "allow_once":
            approved.append(str(request.content))
        return kind

    endpoint.respond, editor.decide, pending = respond, decide, []
    for _ in range(rounds(120, 400)):
        act = rng.random()
        if act < 0.7:
            passage = [selection(note, *PASSAGE)] * (rng.random() < 0.3)
            pending.append(editor.begin(*passage, rng.choice(MESSAGES)))
        elif act < 0.8:
            await editor.cancel()
        elif act < 0.9:
            await editor.choose(
                "mode", rng.choice(["tutor", "tutor", "agent", "recall", "challenge"])
            )
        elif all(
            task.done() for task in pending
        ):  # An editor takes no lock, and so cannot race us.
            typed.append(f"typed{len(typed)}x")
            note.write_text(f"{note.read_text()}\n{typed[-1]}\n")
        await asyncio.wait(pending[-1:] or [editor.begin("/help")], timeout=rng.uniform(0, 0.06))
    await editor.cancel()
    assert {answer.stop for answer in await asyncio.gather(*pending)} <= {
        "end_turn",
        "cancelled",
        "max_tokens",
    }

    answered = [message["id"] for message in editor.received if "method" not in message]
    assert sorted(answered) == sorted(m["id"] for m in editor.sent if "method" in m and "id" in m)
    everything = "".join(path.read_text() for path in vault.rglob("*.md"))
    assert all(stamp in "".join(approved) for stamp in re.findall(r"model\d+x", everything))
    assert all(line in note.read_text() for line in typed)
    endpoint.respond = lambda _: "Still here."
    await editor.choose("mode", "challenge")
    assert "Still here." in (await editor.send("/challenge this")).text


@pytest.mark.skipif(sys.platform != "linux", reason="sets a limit on another process")
@pytest.mark.parametrize("room", [1, 3_000_000], ids=["for the store", "for the note"])
async def test_a_full_disk_is_named_and_changes_nothing(questioned, endpoint, note, room):
    import resource

    def allow(size):
        limits = size, resource.RLIM_INFINITY
        resource.prlimit(questioned.process.pid, resource.RLIMIT_FSIZE, limits)

    note.write_text(text := NOTE + "\nMore.\n" + "x" * 4_000_000)
    endpoint.script("Title\nBody.", "Title\nBody.")
    questioned.decide = lambda _: allow(room) or "allow_once"
    try:
        said = (await questioned.send("/save")).text
    except RequestError as error:
        said = str(error)
    assert ("cannot be used" if room == 1 else "It is unchanged") in said
    assert note.read_text() == text and list(note.parent.iterdir()) == [note]
    allow(resource.RLIM_INFINITY)
    questioned.decide = lambda _: "allow_once"
    assert "Saved in" in (await questioned.send("/save")).text


async def test_a_home_that_cannot_be_made_is_named(start, note):
    editor = await start(session=False, env={"SOCRATIC_HOME": str(note / "home")})
    with pytest.raises(RequestError, match=r"tides\.md.home.store\.sqlite3 cannot be used"):
        await editor.new()


@contextmanager
def read_only(*paths):
    for path in paths:
        path.chmod(path.stat().st_mode & ~0o222)
    yield
    for path in paths:
        path.chmod(path.stat().st_mode | 0o200)


@pytest.mark.parametrize("used", [False, True], ids=["new", "used"])
async def test_a_read_only_home_is_named_and_loses_nothing(start, endpoint, home, note, used):
    if used:
        endpoint.script(ASKS)
        await (earlier := await start()).send(selection(note, *PASSAGE))
        await earlier.stop()
    with read_only(home, *home.rglob("*")):
        editor = await start(session=False, command=BOUND_BY_FILE_MODES)
        with pytest.raises(RequestError, match=r"store\.sqlite3 cannot be used"):
            await editor.new()
        for arguments in (["search", "tides", "--in", note], ["setup", "--provider", "none"]):
            env = {"SOCRATIC_HOME": str(home), "PATH": os.environ["PATH"]}
            done = await anyio.run_process([*BOUND_BY_FILE_MODES, *arguments], env=env, check=False)
            assert done.returncode == 1 and done.stderr.count(b"\n") == 1
            assert str(home) in done.stderr.decode()
    await editor.new()
    assert (await editor.send("hello")).text == "Noted."
    if used:
        assert QUESTION in (await editor.load(earlier.session)).text


async def test_a_note_in_a_read_only_folder_is_named_and_left_alone(start, endpoint, vault, note):
    editor = await start(command=BOUND_BY_FILE_MODES)
    endpoint.script("Title\nBody.")
    with read_only(vault):
        said = (await editor.send(selection(note, *PASSAGE), "/save")).text
    assert "Permission denied" in said and "It is unchanged" in said and note.read_text() == NOTE
    assert "no edit to undo" in (await editor.send("/undo")).text


@pytest.mark.parametrize("kept", [0, 4_096], ids=["header", "pages"])
async def test_a_damaged_store_is_set_aside_as_it_was(questioned, start, home, query, kept):
    await questioned.stop()
    query("PRAGMA wal_checkpoint(TRUNCATE)")
    whole = (home / "store.sqlite3").read_bytes()
    (home / "store.sqlite3").write_bytes(damaged := whole[:kept].ljust(len(whole), b"x"))
    editor = await start()
    assert "set aside, untouched" in (await editor.send("hello")).text
    assert [path.read_bytes() for path in home.glob("damaged-*.sqlite3")] == [damaged]
    assert (await editor.send("hello")).text == "Noted."


async def test_a_store_from_a_newer_version_is_left_alone(start, query):
    query("PRAGMA user_version = 99")
    with pytest.raises(RequestError, match="newer socratic-acp"):
        await start()
    assert query("SELECT * FROM sqlite_master") == []


@pytest.mark.parametrize(
    "dump", sorted(Path(__file__).with_name("stores").glob("*.sql")), ids=lambda p: p.stem
)
async def test_the_store_of_every_format_version_opens_whole(
    start, endpoint, home, vault, note, dump
):
    """Add a dump for each new version. Never change one."""
    with closing(sqlite3.connect(home / "store.sqlite3")) as store:
        store.executescript(dump.read_text("utf-8").replace("/VAULT", vault.as_posix()))
    note.write_text(dump.with_suffix(".md").read_text("utf-8"))
    editor = await start(session=False)
    (listed,) = (await editor.agent.list_sessions(cwd=str(vault))).sessions
    replay = await editor.load(listed.session_id)
    assert "Why is there a bulge" in replay.text and replay.panels("card") and replay.thoughts
    assert "the Sun does it" in (await editor.send("/profile tidal force")).text
    assert "| Conversation |" in (await editor.send("/usage")).text
    await editor.send("/undo")
    assert note.read_text() == NOTE
    await editor.send("and now?")
    assert "the Sun does it" in endpoint.requests[-1].text
