"""Agent mode: its tools, its bounds and its MCP servers."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from acp import schema

from support.client import until
from support.endpoint import call
from support.samples import KEY, NOTE

SERVER = str(Path(__file__).parent / "support/mcp_server.py")


@pytest.fixture
def do(agent, endpoint):
    async def do(name, /, **arguments):
        """The result that the model is given, and the permissions that were asked for."""
        endpoint.script(call(name, **arguments))
        answer = await agent.send("go on")
        return endpoint.requests[-1].last, answer.permissions

    return do


def kinds(request):
    return [option["kind"] for option in request["options"]]


async def test_notes_are_found_read_and_summed_up_in_a_new_one_that_can_be_undone(
    agent, endpoint, vault, book
):
    summary = vault / "summaries/moon.md"
    endpoint.script(
        call("search", query="Moon"),
        call("grep", pattern="(?i)newton", path="sea"),
        call("list_files", path="sea"),
        call("read_file", path="sea/1-gravity.md"),
        call("write_file", path="summaries/moon.md", content="# Moon\n\nIt pulls.\n"),
        "Done, from [sea/1-gravity.md:L3].",
    )
    answer = await agent.send("sum up my notes on the Moon")
    found, grepped, listed, read = (request.last for request in endpoint.requests[1:5])
    assert "sea/4-locking.md" in found and grepped.startswith("sea/1-gravity.md:4|Newton")
    assert listed.startswith("1-gravity.md\n2-oceans.md") and "3|The pull" in read
    (asked,) = answer.permissions
    assert asked["toolCall"]["content"][0]["newText"] == summary.read_text()
    assert kinds(asked) == ["allow_once", "reject_once"] and "1-gravity.md#L3:3" in answer.text
    await agent.send("/undo")
    assert not summary.exists()


async def test_it_is_told_where_it_is_afresh(agent, endpoint, vault):
    (vault / "inbox").mkdir()
    (vault / ".obsidian").mkdir()
    (vault / "AGENTS.md").write_text("File notes under inbox.")
    await agent.send("hello")
    assert "inbox/\nAGENTS.md" in (sent := endpoint.requests[-1].last)
    assert "File notes under inbox." in sent and ".obsidian" not in sent
    await agent.send("hello")
    assert "inbox" not in endpoint.requests[-1].last
    (vault / "projects").mkdir()
    await agent.send("hello")
    assert "projects/" in endpoint.requests[-1].last


async def test_overwriting_needs_the_whole_file_to_have_been_seen(do, note):
    note.write_bytes(b"\xef\xbb\xbf" + NOTE.replace("\n", "\r\n").encode())
    await do("read_file", path="tides.md", limit=3)
    assert "not been shown all" in (await do("write_file", path="tides.md", content="a\nb\n"))[0]
    await do("read_file", path="tides.md", offset=4)
    await do("write_file", path="tides.md", content="a\nb\n")
    assert note.read_bytes() == b"\xef\xbb\xbfa\r\nb\r\n"


async def test_a_file_made_while_the_reader_decides_is_not_replaced(agent, do, vault):
    agent.decide = lambda _: (vault / "new.md").write_text("mine") and "allow_once"
    await do("write_file", path="new.md", content="theirs")
    assert (vault / "new.md").read_text() == "mine"


async def test_nothing_outside_the_workspace_or_secret_is_written_or_grepped(do, vault, tmp_path):
    (vault / "out").symlink_to(tmp_path)
    for path in ("../x.md", "out/x.md", ".git/hooks/pre-commit", ".env", ".obsidian/app.json"):
        result, asked = await do("write_file", path=path, content="x")
        assert result.startswith("Error") and not asked
    for name in (".env", "id_rsa", "server.pem", "../outside.txt"):
        (vault / name).write_text("token")
    assert await do("grep", pattern="token") == ("No line matches.", [])
    assert (await do("grep", pattern="token", path=".."))[1]


async def test_plugin_code_is_named_in_the_request(do):
    _, (asked,) = await do("write_file", path="q.md", content="```dataview\nLIST\n```\n")
    assert "Dataview" in asked["toolCall"]["title"]


async def test_a_pathological_pattern_hangs_nothing(agent, endpoint, do, vault):
    (vault / "a.txt").write_text("a" * 60 + "!")
    assert "unterminated" in (await do("grep", pattern="(a"))[0]
    endpoint.script(call("grep", pattern="(a+)+$"))
    turn = agent.begin("look")
    await until(lambda: "(a+)+$" in str(agent.so_far.actions))
    await agent.cancel()
    assert (await turn).stop == "cancelled"
    assert "was stopped after" in (await do("grep", pattern="(a+)+$"))[0]


async def test_a_command_runs_bounded_and_without_our_keys(do, vault, home, configure):
    (vault / "leak.txt").write_text(KEY)
    result, _ = await do("run", command="env; cat leak.txt; cat; pwd; seq 200000; exit 3")
    assert "SOCRATIC" not in result and KEY not in result and f"***{vault}" in result
    assert len(result) < 9_000 and result.endswith("200000\n(Exit status 3.)")
    assert (await do("run", command=f"cat {home}/keys.json"))[1] == []
    configure("run_seconds = 0.3")
    assert (await do("run", command="echo so far; sleep 60"))[0] == "so far\n(Stopped after 0.3 s.)"


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


async def test_cancel_or_its_end_takes_the_whole_process_group(agent, endpoint, do, vault):
    endpoint.script(call("run", command="sleep 60 & echo $! > pid; wait"))
    turn = agent.begin("go")
    child = await until(lambda: (vault / "pid").exists() and (vault / "pid").read_text().strip())
    await agent.cancel()
    assert (await turn).stop == "cancelled"
    await until(lambda: not is_running(child))
    left_behind = (await do("run", command="sleep 60 & echo $!"))[0].split()[0]
    await until(lambda: not is_running(left_behind))


@pytest.mark.skipif(sys.platform == "win32", reason="there it does not")
async def test_a_command_dies_with_an_agent_that_is_killed(agent, endpoint, vault):
    endpoint.script(call("run", command="sleep 60 & echo $! > pid; wait"))
    turn = agent.begin("go")
    child = await until(lambda: (vault / "pid").exists() and (vault / "pid").read_text().strip())
    await agent.kill()
    turn.cancel()
    await until(lambda: not is_running(child))


async def test_no_edit_puts_a_nul_into_a_file(do, vault):
    (vault / "a.py").write_text('sep = "x"')
    await do("read_file", path="a.py")
    for name, arguments in {
        "edit_file": {"old_string": "x", "new_string": "\0"},
        "write_file": {"content": "\0"},
    }.items():
        result, asked = await do(name, path="a.py", **arguments)
        assert "NUL" in result and not asked


async def test_always_covers_the_identical_call_in_this_session_alone(agent, do):
    agent.decide = lambda _: "allow_always"
    asked = [len((await do("run", command=c))[1]) for c in ("echo a", "echo a", "echo a b")]
    await agent.new()
    await agent.choose("mode", "agent")
    assert [*asked, len((await do("run", command="echo a"))[1])] == [1, 0, 1, 1]


async def test_a_question_ends_the_turn_and_a_number_picks_an_option(agent, endpoint):
    later = call("run", id="b", index=1, command="echo no")
    endpoint.script([call("ask_user", question="Which?", options=["Red", "Blue"]), later])
    answer = await agent.send("paint it")
    assert "2. Blue" in answer.text and not answer.permissions
    await agent.send("2")
    assert "<reader>\nBlue" in endpoint.requests[-1].last


def stdio(name, command, *args):
    env = [{"name": "UNIT", "value": "apples"}]
    return schema.McpServerStdio(name=name, command=command, args=list(args), env=env)


async def tools_offered(editor, endpoint):
    await editor.send("hello")
    return {tool["function"]["name"] for tool in endpoint.requests[-1].body["tools"]}


async def with_servers(editor, endpoint, *servers):
    await editor.new(servers)
    assert "sums__add" not in await tools_offered(editor, endpoint)
    await editor.choose("mode", "agent")
    for _ in range(2_000):
        if "sums__add" in await tools_offered(editor, endpoint):
            return
    raise AssertionError("the server's tools never came")


async def test_an_mcp_server_adds_its_tools_and_others_block_nothing(
    agent, endpoint, do, configure
):
    silent = stdio("silent", sys.executable, "-c", "import sys; sys.stdin.read()")
    servers = (stdio("gone", "/no/such/program"), silent, stdio("sums", sys.executable, SERVER))
    await with_servers(agent, endpoint, *servers)
    assert "`gone` failed" in agent.so_far.text and "`silent` has not answered" in agent.so_far.text
    result, (asked,) = await do("sums__add", a=1, b=2)
    assert result == "3 apples None" and "allow_always" in kinds(asked)
    assert (
        json.dumps({"a": 1, "b": 2}, indent=1) in asked["toolCall"]["content"][0]["content"]["text"]
    )
    assert (await do("sums__add", a="x"))[0].startswith("Error")
    configure("run_seconds = 0.3")
    assert "no answer in time" in (await do("sums__hang"))[0]


async def test_an_mcp_server_over_http(agent, endpoint, do):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, SERVER, str(port)]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, env=os.environ | {"UNIT": "m"}
    ) as server:
        try:
            next(line for line in server.stderr if b"running on" in line)
            url = f"http://127.0.0.1:{port}/mcp"
            await with_servers(
                agent, endpoint, schema.HttpMcpServer(type="http", name="sums", url=url, headers=[])
            )
            assert (await do("sums__add", a=2, b=2))[0].startswith("4 m")
            await agent.agent.close_session(agent.session)
        finally:
            server.kill()


async def test_a_client_that_shows_only_titles_is_shown_the_whole_command(start, endpoint):
    editor = await start(name="obsidian-agent-client")
    await editor.choose("mode", "agent")
    endpoint.script(call("run", command="echo " + "a" * 500 + " end"))
    assert (await editor.send("go")).permissions[0]["toolCall"]["title"].endswith("a end")
