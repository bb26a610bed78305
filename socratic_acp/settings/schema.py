"""What `config.toml` may hold, and how a mistake in it is named."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from socratic_acp.core.trouble import Trouble

Thinking = Literal["off", "low", "medium", "high"]
DialectName = Literal[
    "openai", "deepseek", "gemini", "glm", "kimi", "qwen", "siliconflow", "openrouter",
    "anthropic", "ollama", "llama.cpp", "vllm", "lmstudio", "unknown",
]  # fmt: skip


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
