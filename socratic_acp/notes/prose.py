"""The author's sentences, as plain text with their lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from socratic_acp.core.language import HAN
from socratic_acp.core.places import Lines
from socratic_acp.notes.note import Note

_VERBATIM = r"`[^`]{1,300}`|\$\$[^$]{1,2000}\$\$|\$[^$\n]{1,500}\$"
_PREFIX = re.compile(r"[ \t>]*(?P<item>(?:[-*+]|\d+[.)])\s+(?:\[.\] )?)?")
_NOT_PROSE = re.compile(
    r"#{1,6} |```|~~~|\||!\[|\[!|</?[A-Za-z][^>]*>\s*$|<span|:\w+:(`[^`]*`)?\s*$"
)
_STOP = re.compile(
    rf"{_VERBATIM}|(?P<stop>[。！？]+[”）*\]]*|(?<!e\.g)(?<!i\.e)(?<!\bvs)[.!?]+[”\"')*_]*"
    rf"(?=\s+[^a-z\s]|\s*\Z))"
)
_MARKUP = re.compile(
    rf"(?P<role>\s?:\w+:`[^`]*`\s?)|(?P<kept>{_VERBATIM})|\[\[(?:[^\]|]*\|)?(?P<alias>[^\]]*)\]\]"
    r"|!?\[(?P<label>[^\[\]]*)\](?:\([^)]*\)|\[[^\]]*\])|\[\^[^\]]*\]|<!--.*?-->|%%.*?%%"
    r"|</?[a-z][a-z0-9]*(?: [^<>]*)?>|[(\[]\*\*|\*\*[)\]]|\*+(?=\S)|(?<=\S)\*+|\b_+|_+\b|==",
    re.S,
)
_WIDE = f"[{HAN}\u3000-\u303f\uff00-\uffef]"
_STRESSED = re.compile(
    r"(?<![\w*(\[])(?:_([^_]{2,40})_)(?!\w)|(?<![*(\[])\*\*?([^*\s][^*]{0,38}[^*\s])\*\*?(?![*)\]])"
)
_LONGEST_PARAGRAPH = 20_000


@dataclass(frozen=True)
class Sentence:
    text: str
    lines: Lines
    terms: tuple[str, ...] = ()
    """What the author put in italics or bold."""
    refers_elsewhere: bool = False
    """It held a cross-reference, without which it may not parse."""
    opens_paragraph: bool = False


def sentences(note: Note, lines: Lines) -> list[Sentence]:
    """Every sentence that touches the lines. Code, tables and the tutor's callouts are skipped."""
    return [
        sentence
        for block in note.blocks_in(lines)
        if block.kind in ("prose", "list", "quote")
        for first, paragraph in _paragraphs(note, block.lines, lines)
        for sentence in _split(paragraph[:_LONGEST_PARAGRAPH], first)
        if sentence.lines.overlaps(lines)
    ]


def _paragraphs(note: Note, block: Lines, wanted: Lines) -> Iterator[tuple[int, str]]:
    held: list[str] = []
    first, fenced = block.first, False
    for number in range(max(block.first, wanted.first - 50), min(block.last, wanted.last + 50) + 1):
        line = note.lines[number - 1]
        prefix = _PREFIX.match(line)
        words = line[prefix.end() :] if prefix else line
        fenced ^= words.startswith(("```", "~~~"))
        skipped = fenced or not words.strip() or _NOT_PROSE.match(words)
        if held and (skipped or (prefix and prefix["item"])):
            yield first, "\n".join(held)
            held = []
        if not skipped:
            first = first if held else number
            held.append(words)
    if held:
        yield first, "\n".join(held)


def _split(paragraph: str, line: int) -> Iterator[Sentence]:
    stops = [match.end() for match in _STOP.finditer(paragraph) if match["stop"]]
    for start, stop in zip([0, *stops], [*stops, len(paragraph)], strict=True):
        source = paragraph[start:stop].strip()
        if re.search(r"\w", text := plain(source)):
            last = line + paragraph[:stop].rstrip().count("\n")
            stressed = _STRESSED.findall(re.sub(r"\$[^$]*\$", "$", source))
            yield Sentence(
                text,
                Lines(last - source.count("\n"), last),
                terms=tuple(plain(a or b) for a, b in stressed),
                refers_elsewhere=bool(re.search(r":\w*ref:`", source)),
                opens_paragraph=start == 0,
            )


def plain(markdown: str) -> str:
    """One line without links or emphasis. Code and maths stay as written."""
    text = _MARKUP.sub(lambda m: m["kept"] or m["alias"] or m["label"] or "", markdown)
    return " ".join(re.sub(rf"(?<={_WIDE})\s*\n\s*|\s*\n\s*(?={_WIDE})", "", text).split())
