"""One note's text, with what can be derived from it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path

from socratic_acp.core.places import Lines
from socratic_acp.core.text import clip
from socratic_acp.notes.outline import FRONT_MATTER, Block, blocks_of

BOM = "\ufeff"

# What a renderer hides: link targets, images, tags, list numbers and the path of an aliased link.
_UNRENDERED = re.compile(
    r"!\[[^\]\n]{0,300}\]\([^)\n]{0,500}\)|\]\([^)\n]{0,500}\)|\]\[[^\]\n]{0,100}\]"
    r"|\[\[[^\]|\n]{0,300}\||</?[a-z][a-z0-9]*(?: [^>\n]{0,500})?>|&[a-z]{2,8};|^[ >]*\d+[.)] ",
    re.M,
)


def visible_letters(text: str) -> list[str]:
    """For each line, the letters and digits that a reader of the rendered note sees."""
    return re.sub(r"[^\w\n]+|_", "", _UNRENDERED.sub("", text)).casefold().split("\n")


class Note:
    """`raw` is the file as saved. Offsets and lines refer to `text`: no BOM, and LF endings."""

    def __init__(self, path: Path, raw: str) -> None:
        self.path = path
        self.raw = raw
        self.text = raw.removeprefix(BOM).replace("\r\n" if "\n" in raw else "\r", "\n")

    @cached_property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines)]

    @property
    def whole(self) -> Lines:
        return Lines(1, len(self.lines))

    def line_at(self, offset: int) -> int:
        return min(bisect_right(self._line_starts, offset), len(self.lines))

    def lines_at(self, start: int, stop: int) -> Lines:
        return Lines(self.line_at(start), self.line_at(max(start, stop - 1)))

    def offsets(self, lines: Lines) -> tuple[int, int]:
        """Where the lines start and end, less the last newline."""
        return self._line_starts[lines.first - 1], self._line_starts[lines.last] - 1

    def excerpt(self, lines: Lines) -> str:
        return "\n".join(self.lines[lines.first - 1 : lines.last])

    def occurrences(self, needle: str) -> Iterator[int]:
        return occurrences(self.text, needle)

    @cached_property
    def visible(self) -> tuple[str, list[int]]:
        """The visible letters run together, and where each line ends among them."""
        lines = visible_letters(self.text)
        return "".join(lines), list(accumulate(map(len, lines)))

    @cached_property
    def blocks(self) -> list[Block]:
        return list(blocks_of(self.text))

    def blocks_in(self, lines: Lines) -> list[Block]:
        start = bisect_left(self.blocks, lines.first, key=lambda block: block.last)
        stop = bisect_right(self.blocks, lines.last, key=lambda block: block.first)
        return self.blocks[start:stop]

    @cached_property
    def headings(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == "heading"]

    def headings_over(self, line: int) -> list[Block]:
        """The headings whose sections hold the line, outermost first."""
        path: list[Block] = []
        for index in reversed(range(bisect_right(self.headings, line, key=lambda h: h.first))):
            heading = self.headings[index]
            if not path or heading.level < path[0].level:
                path.insert(0, heading)
            if heading.level == 1:
                break
        return path

    def heading_path(self, line: int) -> tuple[str, ...]:
        return tuple(clip(heading.title, 80) for heading in self.headings_over(line))

    def section(self, lines: Lines) -> Lines:
        """From the heading above the lines to just before the next heading below them."""
        above = bisect_right(self.headings, lines.first, key=lambda heading: heading.first)
        below = bisect_right(self.headings, lines.last, key=lambda heading: heading.first)
        return Lines(
            self.headings[above - 1].first if above else 1,
            self.headings[below].first - 1 if below < len(self.headings) else len(self.lines),
        )

    @cached_property
    def front_matter(self) -> dict[str, object]:
        """Read only, and every value a string, list or table. Empty if absent or malformed."""
        if not (match := FRONT_MATTER.match(self.text)):
            return {}
        import yaml  # Most notes have no front matter.

        try:
            fields = yaml.load(match["yaml"], yaml.BaseLoader)
        except (yaml.YAMLError, ValueError, OverflowError, RecursionError):
            return {}
        return fields if isinstance(fields, dict) else {}

    @property
    def title(self) -> str:
        declared = self.front_matter.get("title")
        first_heading = self.headings[0].title if self.headings else ""
        return clip((isinstance(declared, str) and declared) or first_heading or self.path.stem, 80)


@lru_cache(maxsize=4)
def shared(path: Path, raw: str) -> Note:
    """The same text gives the same Note, so that a book is parsed once, and not once a use."""
    return Note(path, raw)


def occurrences(text: str, needle: str) -> Iterator[int]:
    """Every offset at which the needle starts, overlaps included."""
    offset = text.find(needle) if needle else -1
    while offset >= 0:
        yield offset
        offset = text.find(needle, offset + 1)


class Absent(Note):
    """A file that does not exist: before it is made, or after that is undone."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "")
