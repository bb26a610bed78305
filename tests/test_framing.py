"""Bytes that no SDK would send."""

import json
import subprocess

import pytest

from support.client import COMMAND


class Wire:
    def __init__(self, process):
        self.process = process

    def write(self, message):
        line = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def response(self):
        while "method" in (message := json.loads(self.process.stdout.readline().decode())):
            pass
        assert message["jsonrpc"] == "2.0" and ("result" in message) != ("error" in message)
        return message

    def call(self, method, params, id=1):
        self.write({"jsonrpc": "2.0", "id": id, "method": method, "params": params})
        return self.response()


@pytest.fixture
def fresh(model_env):
    with subprocess.Popen(
        COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=model_env
    ) as p:
        yield Wire(p)
        p.stdin.close()
        assert p.wait(10) == 0


@pytest.fixture
def wire(fresh):
    fresh.call("initialize", {"protocolVersion": 1})
    return fresh


def test_bad_input_gets_its_error_and_the_process_lives_on(wire):
    request = {"jsonrpc": "2.0", "id": 7, "method": "session/new"}
    cases = [
        (b"{not json", None, -32700),
        (b'{"a": "\xff"}', None, -32700),
        (b"[" * 100_000, None, -32700),
        (b'{"jsonrpc": "2.0", "id": NaN, "method": "x"}', None, -32700),
        ([request], None, -32600),
        (b"42", None, -32600),
        (request | {"id": {}}, None, -32600),
        (request | {"jsonrpc": "1.0"}, 7, -32600),
        (request | {"method": 3}, 7, -32600),
        (request | {"method": "_unknown/extension"}, 7, -32601),
        (request | {"method": "session/fork"}, 7, -32601),
        (request | {"params": None}, 7, -32602),
        (request | {"params": [1]}, 7, -32602),
        (request | {"params": {"cwd": "relative"}}, 7, -32602),
        (request | {"params": {"cwd": "/a\0b"}}, 7, -32602),
        (request | {"method": "session/list", "params": {"cursor": "?"}}, 7, -32602),
        (request | {"method": "session/close", "params": {"sessionId": "\ud83d"}}, 7, -32602),
    ]
    for message, request_id, code in cases:
        wire.write(message)
        response = wire.response()
        assert (response["id"], response["error"]["code"]) == (request_id, code), message
        assert "\n" not in response["error"]["message"]
    assert wire.call("session/list", {})["result"] == {"sessions": []}


def test_notifications_and_stray_responses_get_no_reply(wire):
    wire.write({"jsonrpc": "2.0", "method": "_unknown"})
    wire.write({"jsonrpc": "2.0", "method": "session/cancel", "params": None})
    wire.write({"jsonrpc": "2.0", "method": "session/cancel", "params": [], "extra": 1})
    wire.write({"jsonrpc": "2.0", "method": "$/cancel_request", "params": {"requestId": 99}})
    wire.write({"jsonrpc": "2.0", "id": 5, "result": {}})
    wire.write(b"  \r")
    assert wire.call("session/list", None, id="after")["id"] == "after"


def test_ids_are_echoed_exactly(wire):
    for request_id in (0, -1, 2**63, "", "请求", "1", None):
        assert wire.call("session/list", {"_meta": {"new": 1}}, request_id)["id"] == request_id


def test_a_request_before_initialize_is_invalid(fresh):
    assert fresh.call("session/list", {})["error"]["code"] == -32600


@pytest.mark.parametrize("version", [2, 65535])
def test_a_v2_initialize_gets_a_v1_result(fresh, version):
    params = {"protocolVersion": version, "info": {"name": "zed"}, "capabilities": {}}
    result = fresh.call("initialize", params)["result"]
    assert (result["protocolVersion"], result["agentInfo"]["name"]) == (1, "socratic-acp")


def test_a_message_past_the_limit_is_refused_and_the_next_is_read(wire):
    wire.write(b'{"x": "' + b"a" * (65 * 2**20) + b'"}')
    assert "64 MB" in wire.response()["error"]["message"]
    assert "result" in wire.call("session/list", {"_meta": {"padding": "a" * 2**20}})


def test_half_an_emoji_is_tolerated(wire, vault, endpoint):
    session = wire.call("session/new", {"cwd": str(vault)})["result"]["sessionId"]
    prompt = [{"type": "text", "text": "cut here \ud83d"}]
    response = wire.call("session/prompt", {"sessionId": session, "prompt": prompt})
    assert response["result"] == {"stopReason": "end_turn"}
    assert "cut here" in endpoint.requests[0].last


def test_content_that_was_not_advertised_is_invalid(wire, vault):
    session = wire.call("session/new", {"cwd": str(vault)})["result"]["sessionId"]
    for block in ({"type": "audio", "data": "", "mimeType": "audio/wav"}, {"type": "text"}):
        response = wire.call("session/prompt", {"sessionId": session, "prompt": [block]})
        assert response["error"]["code"] == -32602


def test_whatever_a_library_prints_stays_off_stdout(model_env, tmp_path, vault):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "sys.addaudithook(lambda event, _: event == 'sqlite3.connect' and print('noise'))"
    )
    lines = [
        {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": 1}},
        {"jsonrpc": "2.0", "id": 2, "method": "session/list"},
    ]
    env = model_env | {"PYTHONPATH": str(tmp_path), "PYTHONUNBUFFERED": "1"}
    text = "\n".join(map(json.dumps, lines))
    done = subprocess.run(COMMAND, input=text, capture_output=True, text=True, env=env, timeout=30)
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == [1, 2]
    assert "noise" in done.stderr
