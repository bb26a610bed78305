"""The params of the requests that we serve. Fields that we do not use are ignored."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, StrictInt
from pydantic.alias_generators import to_camel


def _absolute(path: Path) -> Path:
    if not path.is_absolute() or "\0" in str(path):
        raise ValueError("must be an absolute path")
    return path


Folder = Annotated[Path, AfterValidator(_absolute)]
Identifier = Annotated[str, AfterValidator(lambda text: text.encode().decode())]


class Params(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class Initialize(Params):
    protocol_version: StrictInt
    client_capabilities: dict[str, Any] | None = None
    client_info: dict[str, Any] | None = None

    def can(self, *path: str) -> bool:
        return self.capability(*path) is True

    def capability(self, *path: str) -> object:
        value: object = self.client_capabilities
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        return value


class NewSession(Params):
    cwd: Folder
    mcp_servers: list[dict[str, Any]] | None = None


class ListSessions(Params):
    cwd: Folder | None = None
    cursor: float | None = None


class OfSession(Params):
    session_id: Identifier


class OpenSession(OfSession, NewSession):
    pass


class SetMode(OfSession):
    mode_id: str


class SetOption(OfSession):
    config_id: str
    value: str


class Prompt(OfSession):
    prompt: list[dict[str, Any]]
