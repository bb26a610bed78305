"""A note's top-level blocks and headings, as a CommonMark parser sees them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import pyromark
from pyromark import Options

from socratic_acp.core.places import Lines

FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?P<yaml>(?:\S.*\n(?:.*\n)*?)??)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
TUTOR_CALLOUT = "> [!socratic]"

BlockKind = Literal["heading", "prose", "list", "quote", "tutor", "code", "other"]

_WIDE_SPACE_AFTER_HASH = re.compile("#[\u00a0\u3000]")  # As pasted, or typed with an input method.
_PARSER = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_MATH
    | Options.ENABLE_WIKILINKS
    | Options.ENABLE_FOOTNOTES
)
_KINDS: dict[str, BlockKind] = {
    "Heading": "heading",
    "Paragraph": "prose",
    "List": "list",
    "BlockQuote": "quote",
    "CodeBlock": "code",
}


@dataclass(frozen=True, slots=True)
class Block:
    kind: BlockKind
    first: int
    last: int
    level: int = 0
    title: str = ""

    @property
    def lines(self) -> Lines:
        return Lines(self.first, self.last)


def events(text: str) -> Iterator[tuple[Any, Any]]:
    """The parser's events, each with its range in UTF-8 bytes."""
    return _PARSER.events_with_range(text)


def blocks_of(text: str) -> Iterator[Block]:
    front_matter = FRONT_MATTER.match(text)
    skipped = front_matter.end() if front_matter else 0
    body = _WIDE_SPACE_AFTER_HASH.sub("# ", text[skipped:])
    data, stream = body.encode(), events(body)
    line = text.count("\n", 0, skipped) + 1
    position = 0
    for event, span in stream:
        start, end = span["start"], span["end"]
        line += data.count(b"\n", position, start)
        position = start
        last = line + data[start:end].rstrip().count(b"\n")
        if event == "Rule":
            yield Block("other", line, last)
            continue
        tag = event["Start"]
        inner = []
        for child, child_span in stream:
            if child_span == span and _closes(child, tag):
                break
            inner.append(child)
        kind = _KINDS.get(_name(tag), "other")
        if kind == "heading":
            yield Block(kind, line, last, int(tag["Heading"]["level"][1]), _words(inner))
        elif kind == "quote" and data.startswith(TUTOR_CALLOUT.encode(), start):
            yield Block("tutor", line, last)
        else:
            yield Block(kind, line, last)


def _name(tag: Any) -> str:
    return tag if isinstance(tag, str) else str(next(iter(tag)))


def _closes(event: Any, tag: Any) -> bool:
    return isinstance(event, dict) and "End" in event and _name(event["End"]) == _name(tag)


def _words(inner: list[Any]) -> str:
    pieces = (
        " " if isinstance(e, str) else e.get("Text") or e.get("Code") or e.get("InlineMath") or ""
        for e in inner
    )
    return "".join(pieces).strip()
