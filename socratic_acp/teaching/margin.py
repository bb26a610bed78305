"""The margin note that ends each reply: for code to read, never the reader."""

import json
import re
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from socratic_acp.core.learning import Verdict
from socratic_acp.core.text import clip, letters, well_formed
from socratic_acp.notes.balance import open_fence
from socratic_acp.teaching.gestures import is_mere_assent

MARK = re.compile(r"<!--\s{0,3}tutor")
_MAYBE_MARK = re.compile(
    r"\s*(?:(?<![^\n])`{1,3}\w{0,8}\s*)?(?:<(?:!(?:-(?:-\s{0,3}(?:t(?:u(?:to?)?)?)?)?)?)?)?\Z"
)
_LAST_FENCE = re.compile(r"\s*(?<![^\n])```\w*\Z")
_END_OF_NOTE = re.compile(r"-->\s*(?:```\s+)?(?=[^\s`])")
_LISTS = ("key", "next", "right", "wrong", "missing")


class MarginNote(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    reader: Literal["answer", "question", "stuck", "dispute", "other"] | None = None
    verdict: Verdict | None = None
    quote: str = ""
    concept: str = ""
    key: tuple[str, ...] = ()
    next: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    """With `wrong` and `missing`, the points of a teach-back."""
    wrong: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if value}

    @field_validator(*_LISTS, mode="before")
    @classmethod
    def _one_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @field_validator(*_LISTS)
    @classmethod
    def _short_points(cls, points: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(clip(well_formed(point), 200) for point in points[:5] if point.strip())

    @field_validator("concept")
    @classmethod
    def _short_name(cls, name: str) -> str:
        return clip(well_formed(name), 60)

    def verdict_on(self, words: str) -> Verdict | None:
        """A verdict is void unless it quotes the reader, and they said something to judge."""
        if is_mere_assent(words):
            return None
        quote = self.quote.strip()
        quoted = letters(quote) in letters(words) if letters(quote) else quote and quote in words
        return self.verdict if quoted else None


def split(reply: str) -> tuple[str, MarginNote | None]:
    """What the reader sees, and the note if there is a valid one."""
    cut, mark = MarginCut(), MARK.search(reply)
    return (cut.feed(reply) + cut.finish()).strip(), parse(reply[mark.end() :]) if mark else None


def parse(text: str) -> MarginNote | None:
    try:
        fields, _ = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))
        return MarginNote.model_validate(fields)
    except (ValueError, RecursionError):
        return None


class MarginCut:
    """Passes a streaming reply on, up to its margin note. A note that comes first is skipped."""

    def __init__(self) -> None:
        self._shown = ""
        self._held = ""
        self._reached = False

    def feed(self, text: str) -> str:
        if self._reached:
            return ""
        text = self._held + text
        while mark := MARK.search(text):
            before = text[: mark.start()].rstrip()
            if open_fence(self._shown + before):  # The note was put in a listing of its own.
                before = _LAST_FENCE.sub("", before)
            if self._shown or before:
                self._reached, self._held = True, ""
                return before
            if not (end := _END_OF_NOTE.search(text, mark.end())):
                self._held = text
                return ""
            text = text[end.end() :]
        undecided = _MAYBE_MARK.search(text, max(0, len(text) - 64))
        cut = undecided.start() if undecided else len(text)
        self._shown, self._held = self._shown + text[:cut], text[cut:]
        return text[:cut]

    def finish(self) -> str:
        return "" if "<!-" in self._held else self._held.rstrip()
