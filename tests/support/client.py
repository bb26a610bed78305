"""An editor, played by the official SDK, in front of the real agent process."""

import asyncio
import inspect
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import anyio
from acp import RequestError, connect_to_agent, schema
from acp.connection import StreamDirection

COMMAND = [sys.executable, "-m", "socratic_acp"]
# Root may write anywhere, unless it gives that up.
_IS_ROOT = sys.platform == "linux" and os.getuid() == 0
_GIVES_UP = ["setpriv", "--bounding-set=-dac_override"] if _IS_ROOT else []
BOUND_BY_FILE_MODES = [*_GIVES_UP, *COMMAND]

_PARAMS = {
    "session/update": schema.SessionNotification,
    "session/request_permission": schema.RequestPermissionRequest,
    "elicitation/create": schema.CreateFormSessionElicitationRequest,
    "fs/read_text_file": schema.ReadTextFileRequest,
    "fs/write_text_file": schema.WriteTextFileRequest,
}
_RESULTS = {
    "initialize": schema.InitializeResponse,
    "session/new": schema.NewSessionResponse,
    "session/load": schema.LoadSessionResponse,
    "session/resume": schema.ResumeSessionResponse,
    "session/list": schema.ListSessionsResponse,
    "session/prompt": schema.PromptResponse,
    "session/set_config_option": schema.SetSessionConfigOptionResponse,
}


async def until(condition):
    with anyio.fail_after(30):
        while not (result := condition()):
            await anyio.sleep(0.005)
    return result


def text(words):
    return {"type": "text", "text": words}


def selection(path, first, last, content=None):
    """As Zed sends it."""
    if content is None:
        lines = path.read_bytes().decode("utf-8-sig").replace("\r\n", "\n").split("\n")
        content = "\n".join(lines[first - 1 : last])
    resource = {"uri": f"{path.as_uri()}#L{first}:{last}", "text": content}
    return {"type": "resource", "resource": resource}


@dataclass
class Answer:
    stop: str
    messages: list

    def updates(self, *kinds):
        sent = (m["params"]["update"] for m in self.messages if m.get("method") == "session/update")
        return [update for update in sent if update["sessionUpdate"] in kinds]

    def chunks(self, kind):
        return "".join(update["content"].get("text", "") for update in self.updates(kind))

    @property
    def text(self):
        return self.chunks("agent_message_chunk")

    @property
    def thoughts(self):
        return self.chunks("agent_thought_chunk")

    @property
    def actions(self):
        return self.updates("tool_call", "tool_call_update")

    def panels(self, kind):
        chunks = self.updates("agent_message_chunk")
        panels = (chunk["_meta"]["socratic"]["panel"] for chunk in chunks if "_meta" in chunk)
        return [panel for panel in panels if panel["kind"] == kind]

    @property
    def forms(self):
        return [m["params"] for m in self.messages if m.get("method") == "elicitation/create"]

    @property
    def permissions(self):
        return [
            m["params"] for m in self.messages if m.get("method") == "session/request_permission"
        ]


class Editor:
    """`decide` answers permission requests. With `buffers`, it serves files as Zed does."""

    def __init__(self, vault, buffers=False):
        self.vault = vault
        self.buffers = {} if buffers else None
        self.on_save = lambda content: content
        self.decide = lambda request: "allow_once"
        self.fill_in = lambda question: {"action": "cancel"}
        self.on_message = lambda: None
        self.before_read = self.before_write = None
        self.received = []
        self.sent = []
        self.session = None

    async def start(self, env, log, name="test", capabilities=None, command=COMMAND):
        pipe = asyncio.subprocess.PIPE
        self.process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, stderr=log, env=env, limit=2**27
        )
        self.agent = connect_to_agent(
            self,
            self.process.stdin,
            self.process.stdout,
            observers=[self._observe],
            use_unstable_protocol=True,
        )
        serves = self.buffers is not None
        capabilities = {"fs": {"readTextFile": serves, "writeTextFile": serves}} | (
            capabilities or {}
        )
        self.greeting = await self.agent.initialize(
            1,
            schema.ClientCapabilities.model_validate(capabilities),
            schema.Implementation(name=name, version="1"),
        )

    async def stop(self):
        self.process.stdin.close()
        with anyio.move_on_after(10):
            await self.process.wait()
        if self.process.returncode is None:
            self.process.kill()
            raise AssertionError("the agent outlived its stdin")
        await self.agent.close()

    async def kill(self):
        self.process.kill()
        await self.process.wait()

    def _observe(self, event):
        incoming = event.direction == StreamDirection.INCOMING
        (self.received if incoming else self.sent).append(event.message)
        if incoming:
            self.on_message()

    async def ask_for(self, name):
        return await self.agent.ext_method(f"socratic/{name}", {"sessionId": self.session})

    async def new(self, servers=()):
        self.opened = await self.agent.new_session(str(self.vault), mcp_servers=list(servers))
        self.session = self.opened.session_id
        return self.session

    async def load(self, session):
        start, self.session = len(self.received), session
        self.opened = await self.agent.load_session(str(self.vault), session, mcp_servers=[])
        return Answer("", self.received[start:])

    async def choose(self, option, value):
        return await self.agent.set_config_option(option, self.session, value)

    async def send(self, *blocks, session=None):
        session, start = session or self.session, len(self.received)
        prompt = [text(block) if isinstance(block, str) else block for block in blocks]
        params = schema.PromptRequest.model_validate({"sessionId": session, "prompt": prompt})
        response = await self.agent.prompt(session, params.prompt)
        ours = [m for m in self.received[start:] if m.get("params", {}).get("sessionId") == session]
        return Answer(response.stop_reason, ours)

    def begin(self, *blocks, session=None):
        return asyncio.create_task(self.send(*blocks, session=session))

    async def cancel(self):
        await self.agent.cancel(self.session)

    @property
    def so_far(self):
        return Answer("", self.received)

    async def session_update(self, session_id, update, **_):
        pass

    async def request_permission(self, session_id, tool_call, options, **_):
        kind = self.decide(tool_call)
        kind = await kind if inspect.isawaitable(kind) else kind
        if kind == "cancelled":
            return schema.RequestPermissionResponse.model_validate({"outcome": {"outcome": kind}})
        chosen = next((option.option_id for option in options if option.kind == kind), kind)
        outcome = {"outcome": "selected", "optionId": chosen}
        return schema.RequestPermissionResponse.model_validate({"outcome": outcome})

    async def create_elicitation(self, message, mode, **_):
        return self.fill_in(message)

    async def read_text_file(self, session_id, path, **_):
        path = Path(path)
        if self.before_read:
            await self.before_read()
        if not path.is_relative_to(self.vault):
            raise RequestError.resource_not_found(str(path))
        saved = path.read_text("utf-8-sig", "replace") if path.exists() else ""
        return schema.ReadTextFileResponse(content=self.buffers.get(path, saved))

    async def write_text_file(self, session_id, path, content, **_):
        path = Path(path)
        if self.before_write:
            await self.before_write()
        ending = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
        path.write_text(self.on_save(content), "utf-8", newline=ending)
        self.buffers.pop(path, None)
        return schema.WriteTextFileResponse()

    def check_the_wire(self):
        """Every message fits the schema, key names included, and uses only what we advertised."""
        methods = {m["id"]: m["method"] for m in self.sent if "method" in m and "id" in m}
        for message in self.received:
            method = message.get("method")
            assert self.buffers is not None or not str(method).startswith("fs/")
            if method and method != "$/cancel_request":
                _assert_exact(_PARAMS[method], message["params"])
            elif "result" in message and (model := _RESULTS.get(methods.get(message["id"]))):
                # The SDK reads every auth method as a terminal one, so they have their own test.
                _assert_exact(
                    model, {k: v for k, v in message["result"].items() if k != "authMethods"}
                )


def _assert_exact(model, sent):
    def bare(value):
        if isinstance(value, dict):
            return {key: bare(item) for key, item in value.items() if item is not None}
        return [bare(item) for item in value] if isinstance(value, list) else value

    understood = model.model_validate(sent).model_dump(
        mode="json", by_alias=True, exclude_unset=True
    )
    assert bare(understood) == bare(sent)
