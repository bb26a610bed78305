"""One conversation, and what it shares with the others in its process."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import anyio
from anyio.abc import TaskGroup

from socratic_acp.agent.own_commands import OwnCommands
from socratic_acp.agent.state import State
from socratic_acp.core.chat import Json
from socratic_acp.core.journal import Entry
from socratic_acp.core.trouble import Trouble
from socratic_acp.model.pool import ModelPool
from socratic_acp.notes.workspace import Workspace
from socratic_acp.store.database import Database
from socratic_acp.store.edits import EditHistory
from socratic_acp.store.evidence import Record
from socratic_acp.store.facts import Facts
from socratic_acp.store.journal import Journal
from socratic_acp.store.ledger import Ledger
from socratic_acp.store.sessions import Sessions, workspace_key
from socratic_acp.store.tutor_text import TutorText
from socratic_acp.tools.mcp_servers import McpServer


@dataclass(frozen=True)
class Services:
    database: Database
    background: TaskGroup
    models: ModelPool = field(default_factory=ModelPool)


class Errand:
    """Work that goes on after its turn. If it meets trouble, it is simply not done."""

    def __init__(self, background: TaskGroup, work: Callable[[], Awaitable[None]]) -> None:
        self._scope = anyio.CancelScope()
        self._done = anyio.Event()
        background.start_soon(self._run, work)

    async def _run(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            with self._scope, suppress(Trouble):
                await work()
        except Exception:
            logging.exception("a background task failed")
        finally:
            self._done.set()

    @property
    def running(self) -> bool:
        return not self._done.is_set()

    async def finish(self) -> None:
        await self._done.wait()

    async def finish_within(self, seconds: float) -> None:
        if self.running:
            with anyio.move_on_after(seconds):
                await self._done.wait()
            self.cancel()
            await self.finish()

    def cancel(self) -> None:
        self._scope.cancel()


class Session:
    def __init__(
        self, services: Services, session_id: str, cwd: Path, mcp: Sequence[Json] = ()
    ) -> None:
        database, workspace = services.database, workspace_key(cwd)
        self.id = session_id
        self.cwd = cwd
        self.key = workspace
        self.services = services
        self.workspace = Workspace(cwd, database.home)
        self.directory = Sessions(database)
        self.journal = Journal(database, session_id)
        self.edits = EditHistory(database, workspace, session_id)
        self.learner = Record(database, workspace)
        self.facts = Facts(database, workspace)
        self.tutor_text = TutorText(database)
        self.own_commands = OwnCommands(self.workspace)
        self.mcp_servers = [McpServer(described, cwd) for described in mcp]
        self.always_allowed: set[tuple[str, str]] = set()
        self.ledger = Ledger(database)
        self.state = State()
        self.errands: dict[str, Errand] = {}
        self.window: int | None = None
        """As of the last reply."""
        self.sought: set[str] = set()
        """The missing notes that the workspace has been searched for."""
        self.noticed: set[str] = set()
        """Things to say or ask once in a sitting."""

    def record(self, entry: Entry) -> None:
        self.journal.append(entry)
        self.state.absorb(entry)

    def catch_up(self) -> None:
        for entry in self.journal.unread():
            self.state.absorb(entry)

    def first_time(self, notice: str) -> bool:
        first = notice not in self.noticed
        self.noticed.add(notice)
        return first

    def run_errand(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """One that is still running is left to finish, and this one is skipped."""
        if not self.is_running(name):
            self.errands[name] = Errand(self.services.background, work)

    def cancel_errand(self, name: str) -> None:
        if errand := self.errands.get(name):
            errand.cancel()

    def is_running(self, errand: str) -> bool:
        return errand in self.errands and self.errands[errand].running

    def close(self) -> None:
        for errand in self.errands.values():
            errand.cancel()
