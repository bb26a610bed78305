"""Settings: the environment, then `config.toml` in our home. Never a file in a workspace."""

import json
import os
import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from socratic_acp.core.trouble import Trouble
from socratic_acp.locales import Phrases, phrases_in

Thinking = Literal["off", "low", "medium", "high"]
DialectName = Literal[
    "openai", "deepseek", "gemini", "glm", "kimi", "qwen", "siliconflow", "openrouter",
    "anthropic", "ollama", "llama.cpp", "vllm", "lmstudio", "unknown",
]  # fmt: skip

# Keys that a login shell may carry by chance, with the endpoint and model that each implies.
AMBIENT = {
    "OPENAI_API_KEY": ("https://api.openai.com/v1", "gpt-5.4-mini"),
    "DEEPSEEK_API_KEY": ("https://api.deepseek.com", "deepseek-flash"),
}


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class ModelSettings(_Table):
    base_url: str = ""
    name: str = ""
    others: tuple[str, ...] = ()
    fast: str = ""
    dialect: DialectName | None = None
    window: int | None = Field(None, ge=2048)
    max_output: int | None = Field(None, ge=16)
    images: bool = True
    stall_seconds: float | None = Field(None, gt=0)
    omit: tuple[str, ...] = ()
    local: str = ""
    threads: int | None = Field(None, ge=1)
    idle_seconds: float = Field(600, gt=0)


class Caps(_Table):
    """Tokens a day, by purpose."""

    conversation: int | None = Field(None, ge=0)
    deep_questions: int | None = Field(None, ge=0)
    grading: int | None = Field(None, ge=0)
    other_books: int | None = Field(None, ge=0)


class Price(_Table):
    """Per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cached: float | None = Field(None, ge=0)


class Embeddings(_Table):
    """Semantic search is on once both are set: it sends the notes there."""

    base_url: str = ""
    model: str = ""


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"it must be a regular expression: {error.msg}") from None
    return pattern


Pattern = Annotated[str, AfterValidator(_compiles)]


class IntentGate(_Table):
    """A list that is given replaces the built-in one."""

    patterns: tuple[Pattern, ...] | None = None
    criteria: tuple[Pattern, ...] | None = None
    just_do_it: tuple[Pattern, ...] | None = None
    questions: int = Field(3, ge=1, le=3)


class Publishing(_Table):
    site: str = ""
    images: str = "images"
    images_url: str = ""
    link: str = "{slug}.md"


class Config(_Table):
    language: Literal["auto", "en", "zh"] = "auto"
    thinking: Thinking = "off"
    thoughts: Literal["shown", "hidden"] = "shown"
    compact_at: int = Field(24_000, ge=2_000)
    currency: str = Field("USD", pattern="^[A-Z]{3}$")
    model: ModelSettings = ModelSettings.model_construct()
    caps: Caps = Caps.model_construct()
    prices: dict[str, Price] = {}
    run_seconds: float = Field(120, gt=0)
    embeddings: Embeddings = Embeddings.model_construct()
    intent: IntentGate = IntentGate.model_construct()
    hazards: dict[str, Pattern] = {}
    publish: Publishing = Publishing.model_construct()


class Endpoint(NamedTuple):
    model: ModelSettings
    key: str = ""
    needs_consent: str = ""
    """The variable that its key came from, if the reader must agree to its use."""

    def __repr__(self) -> str:
        return f"Endpoint({self.model!r})"


class Settings(NamedTuple):
    config: Config
    endpoint: Endpoint | None

    @property
    def phrases(self) -> Phrases:
        """For labels and the command line, where there are no words of the reader's to go by."""
        return phrases_in(None if self.config.language == "auto" else self.config.language)


DEFAULTS = Settings(Config.model_construct(), None)


def home() -> Path:
    if chosen := os.environ.get("SOCRATIC_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("socratic-acp", appauthor=False)


def load(home: Path) -> Settings:
    """Cheap enough to call on every turn, so a change needs no restart."""
    path = home / "config.toml"
    text = read_settings_file(path)
    config = parse(path, text) if text else DEFAULTS.config
    return Settings(config, _endpoint(config.model, home))


def or_defaults(home: Path) -> Settings:
    """A mistake in the settings must not keep a session from opening: its first turn names it."""
    try:
        return load(home)
    except Trouble:
        return DEFAULTS


def read_settings_file(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except (OSError, UnicodeDecodeError) as error:
        raise Trouble("settings.unreadable", path=path, cause=error) from error


@lru_cache(maxsize=1)
def parse(path: Path, text: str) -> Config:
    try:
        return Config.model_validate(tomllib.loads(text.replace("\u00a0", " ")))
    except tomllib.TOMLDecodeError as error:
        raise Trouble("settings.unreadable", path=path, cause=error) from error
    except ValidationError as error:
        # The value is never repeated: it could be a key pasted in the wrong place.
        mistake = error.errors()[0]
        key = ".".join(map(str, mistake["loc"]))
        if key.startswith("prices.") and re.search(r"^\[prices\.[^\]\"']*\.", text, re.M):
            raise Trouble("settings.dotted_name", path=path) from None
        if mistake["type"] != "extra_forbidden":
            rule = mistake["msg"].replace("valid tuple", 'list, such as ["a", "b"]')
            raise Trouble("settings.bad_value", path=path, key=key, rule=rule) from None
        tables: dict[object, type[_Table]] = {
            "model": ModelSettings, "caps": Caps, "prices": Price, "embeddings": Embeddings,
            "intent": IntentGate, "publish": Publishing,
        }  # fmt: skip
        allowed = ", ".join(tables.get(mistake["loc"][0], Config).model_fields)
        raise Trouble("settings.unknown_key", path=path, key=key, allowed=allowed) from None


def _endpoint(configured: ModelSettings, home: Path) -> Endpoint | None:
    """An endpoint and its key always come from the same source."""
    name = _variable("SOCRATIC_MODEL")

    def at(base_url: str, source: object, default_name: str = "") -> ModelSettings:
        check_url(base_url, source)
        ours = configured.base_url.rstrip("/") in ("", base_url.rstrip("/"))
        model = configured if ours and not configured.local else ModelSettings.model_construct()
        chosen = {"base_url": base_url, "name": name or model.name or default_name}
        return model.model_copy(update=chosen)

    if base_url := _variable("SOCRATIC_BASE_URL"):
        return Endpoint(at(base_url, "SOCRATIC_BASE_URL"), _variable("SOCRATIC_API_KEY"))
    if configured.local:
        return Endpoint(
            configured.model_copy(
                update={
                    "name": Path(configured.local).stem,
                    "base_url": "",
                    "others": (),
                    "fast": "",
                }
            )
        )
    if base_url := configured.base_url:
        model = at(base_url, f"{home / 'config.toml'}: model.base_url")
        return Endpoint(model, stored_keys(home).get(origin(base_url), ""))
    if _variable("SOCRATIC_API_KEY") or (name and not any(map(_variable, AMBIENT))):
        raise Trouble("settings.no_endpoint")
    for variable, (base_url, default_name) in AMBIENT.items():
        key = _variable(variable)
        if variable == "OPENAI_API_KEY" and (elsewhere := _variable("OPENAI_BASE_URL")):
            base_url, default_name = elsewhere, default_name if elsewhere == base_url else ""
        if key or is_loopback(base_url):
            model = at(base_url, "OPENAI_BASE_URL", default_name)
            return Endpoint(model, key, "" if is_loopback(base_url) else variable)
    return None


def overridden() -> bool:
    """Whether the environment would outrank a model saved in the home."""
    return bool(_variable("SOCRATIC_BASE_URL") or _variable("SOCRATIC_MODEL"))


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def stored_keys(home: Path) -> dict[str, str]:
    """Each key under the origin that it was given for."""
    path = home / "keys.json"
    try:
        return {
            site: str(key) for site, key in json.loads(read_settings_file(path) or "{}").items()
        }
    except (ValueError, AttributeError):
        raise Trouble("settings.bad_keys", path=path) from None


def check_url(url: str, source: object) -> None:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        valid = valid and not (parts.username or parts.query or " " in url)
    except ValueError:
        valid = False
    if not valid:
        raise Trouble("settings.bad_url", source=source)


def origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.lower()}"


def is_loopback(url: str) -> bool:
    from ipaddress import ip_address

    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
