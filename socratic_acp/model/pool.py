"""The models of one process. Sessions share them, and so their connections."""

from importlib import import_module
from typing import TYPE_CHECKING

import anyio
from anyio import to_thread

from socratic_acp.core.chat import Model
from socratic_acp.model.faults import ModelFault
from socratic_acp.settings import Endpoint

if TYPE_CHECKING:
    from socratic_acp.model.server import Server


class ModelPool:
    def __init__(self) -> None:
        self._servers: dict[tuple[str, str], Server] = {}
        self._models: dict[tuple[Endpoint, str], Model] = {}
        self._importing = anyio.Lock()

    async def server(self, base_url: str, key: str) -> "Server":
        """The SDK takes a third of a second to import, so that happens off the event loop."""
        async with self._importing:
            if (base_url, key) not in self._servers:
                self._servers[base_url, key] = await to_thread.run_sync(
                    _connect, base_url, key, abandon_on_cancel=True
                )
        return self._servers[base_url, key]

    async def warm(self, endpoint: Endpoint) -> None:
        """Sends nothing."""
        await self.server(endpoint.model.base_url, endpoint.key)

    async def model(self, endpoint: Endpoint, name: str) -> Model:
        if (endpoint, name) not in self._models:
            server = await self.server(endpoint.model.base_url, endpoint.key)
            from socratic_acp.model.remote import RemoteModel

            served = name or await _only_model(server)
            self._models[endpoint, name] = RemoteModel(server, endpoint.model, served)
        return self._models[endpoint, name]


def _connect(base_url: str, key: str) -> "Server":
    import_module("socratic_acp.model.remote")
    from socratic_acp.model.server import Server

    return Server(base_url, key)


async def _only_model(server: "Server") -> str:
    """With a choice, guessing could pick an expensive one."""
    names = await server.models()
    if len(names) != 1:
        raise ModelFault("model.unnamed", url=server.base_url, names=", ".join(names[:12]) or "-")
    return names[0]
