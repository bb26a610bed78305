"""A JSON-RPC peer over lines of bytes: framing, calls in both directions, and cancelling."""

import asyncio
import json
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from inspect import signature
from itertools import count
from typing import IO, Any

import anyio
from anyio.abc import TaskGroup
from pydantic import ValidationError

from socratic_acp.acp.dispatch import JsonRpcError, Result, Success, dispatch
from socratic_acp.acp.framing import (
    INTERNAL_ERROR,
    INVALID_PARAMS,
    Malformed,
    decode,
    lines_of,
)
from socratic_acp.core.background import logging_failure
from socratic_acp.core.chat import Json


class Call:
    """One incoming request."""

    def __init__(self, params: Json) -> None:
        self.params = params
        self.begun = anyio.Event()
        self.scope = anyio.CancelScope()
        """Cancelled by `$/cancel_request` and at the end of input. A slow handler enters it."""
        self.afterwards: Callable[[], Coroutine[Any, Any, None]] | None = None
        """Run once the response is on the wire."""


Handler = Callable[[Call], Awaitable[Json]]


class PeerError(Exception):
    """The other side answered with an error, or went away."""

    def __init__(self, code: object, message: object) -> None:
        super().__init__(str(message))
        self.code = code


class Connection:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._ids = count(1)
        self._awaited: dict[int, asyncio.Future[Json]] = {}
        self._calls: dict[Call, object] = {}
        self._closed = False

    def notify(self, method: str, params: Json) -> None:
        self._send({"method": method, "params": params})

    async def request(self, method: str, params: Json) -> Any:
        if self._closed:
            raise PeerError(None, "the connection is closed")
        request_id = next(self._ids)
        self._awaited[request_id] = asyncio.get_running_loop().create_future()
        try:
            self._send({"id": request_id, "method": method, "params": params})
            response = await self._awaited[request_id]
        except anyio.get_cancelled_exc_class():
            self.notify("$/cancel_request", {"requestId": request_id})
            raise
        finally:
            del self._awaited[request_id]
        if (error := response.get("error")) is not None:
            details = error if isinstance(error, dict) else {"message": error}
            raise PeerError(details.get("code"), details.get("message"))
        return response.get("result")

    async def serve(self, handlers: Mapping[str, Handler], background: TaskGroup) -> None:
        """Answer until the input ends and every request has had its response."""
        methods = {name: _as_method(handler) for name, handler in handlers.items()}
        lines: asyncio.Queue[bytes | None] = asyncio.Queue()
        # A thread, since Windows cannot poll a pipe. It never waits for the event loop.
        threading.Thread(
            target=self._read, args=(asyncio.get_running_loop(), lines), daemon=True
        ).start()
        async with anyio.create_task_group() as answering:
            while (line := await lines.get()) != b"":
                if message := self._receive(line):
                    call = Call(message.get("params") or {})
                    self._calls[call] = message.get("id")
                    answering.start_soon(self._answer, methods, message, call, background)
                    await call.begun.wait()  # So that no later message overtakes it.
            self._closed = True
            for call in self._calls:
                call.scope.cancel()
            for future in self._awaited.values():
                if not future.done():
                    future.set_result({"error": "the connection is closed"})

    def _read(self, loop: asyncio.AbstractEventLoop, lines: asyncio.Queue[bytes | None]) -> None:
        """Queue each line, and `b""` at the end."""
        with suppress(RuntimeError):  # The loop has closed.
            for line in lines_of(self._incoming):
                loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, b"")

    def _receive(self, line: bytes | None) -> Json | None:
        """The message, if it is for a handler. Anything else is dealt with here."""
        try:
            message = decode(line)
        except Malformed as malformed:
            code, text, request_id = malformed.args
            self._send({"id": request_id, "error": {"code": code, "message": text}})
            return None
        match message:
            case {"method": "$/cancel_request", "params": {"requestId": int() | str() as wanted}}:
                for call in (call for call, call_id in self._calls.items() if call_id == wanted):
                    call.scope.cancel()
                return message
            case {"method": _}:
                return message
            case {"id": int(ours)} if ours in self._awaited and not self._awaited[ours].done():
                self._awaited[ours].set_result(message)
        return None

    async def _answer(
        self, methods: Json, message: Json, call: Call, background: TaskGroup
    ) -> None:
        response = await dispatch(methods, call, message)
        del self._calls[call]
        call.begun.set()
        if isinstance(response, dict):
            self._send(response)
        if call.afterwards:
            background.start_soon(logging_failure, call.afterwards)

    def _send(self, message: Json) -> None:
        text = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False, separators=(",", ":"))
        with suppress(OSError, ValueError):  # The peer is gone, and our input will end too.
            self._outgoing.write(text.encode(errors="backslashreplace") + b"\n")
            self._outgoing.flush()


def _as_method(handler: Handler) -> Callable[[Call], Awaitable[Result]]:
    async def method(call: Call) -> Result:
        call.begun.set()
        try:
            return Success(await handler(call))
        except JsonRpcError:
            raise
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            raise JsonRpcError(INVALID_PARAMS, f"Invalid params: {place}: {first['msg']}") from None
        except Exception:
            # Editors display an error's text, which could hold anything.
            logging.exception("a request failed")
            raise JsonRpcError(INTERNAL_ERROR, "Internal error; see the agent's log") from None

    vars(method)["__signature__"] = signature(method)  # Or it is worked out for every call.
    return method
