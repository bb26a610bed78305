"""The margin note that ends each reply: for code to read, never the reader."""

import json
import re
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from socratic_acp.core.learning import Verdict
from socratic_acp.core.text import clip, letters, well_formed

MARK = re.compile(r"<!--\s{0,3}tutor")
_MAYBE_MARK = re.compile(r"\s*(?:<(?:!(?:-(?:-\s{0,3}(?:t(?:u(?:to?)?)?)?)?)?)?)?\Z")


class MarginNote(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    reader: Literal["answer", "question", "stuck", "dispute", "other"] | None = None
    verdict: Verdict | None = None
    quote: str = ""
    concept: str = ""
    key: tuple[str, ...] = ()
    next: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if value}

    @field_validator("key", "next", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @field_validator("key", "next")
    @classmethod
    def _short_points(cls, points: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(clip(well_formed(point), 200) for point in points[:5] if point.strip())

    @field_validator("concept")
    @classmethod
    def _short_name(cls, name: str) -> str:
        return clip(well_formed(name), 60)

    def verdict_on(self, words: str) -> Verdict | None:
        """A verdict is void unless it quotes the reader."""
        quote = self.quote.strip()
        quoted = letters(quote) in letters(words) if letters(quote) else quote and quote in words
        return self.verdict if quoted else None


def split(reply: str) -> tuple[str, MarginNote | None]:
    """What the reader sees, and the note if there is a valid one."""
    visible, *margin = MARK.split(reply, maxsplit=1)
    return visible.strip(), parse(margin[0]) if margin else None


def parse(text: str) -> MarginNote | None:
    try:
        fields, _ = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))
        return MarginNote.model_validate(fields)
    except (ValueError, RecursionError):
        return None


class MarginCut:
    """Passes a streaming reply on, up to its margin note."""

    def __init__(self) -> None:
        self._held = ""
        self._reached = False

    def feed(self, text: str) -> str:
        if self._reached:
            return ""
        text = self._held + text
        if mark := MARK.search(text):
            self._reached, self._held = True, ""
            return text[: mark.start()].rstrip()
        undecided = _MAYBE_MARK.search(text, max(0, len(text) - 64))
        cut = undecided.start() if undecided else len(text)
        self._held = text[cut:]
        return text[:cut]

    def finish(self) -> str:
        return "" if "<!-" in self._held else self._held.rstrip()
