"""Whether a quotation is in a note, and where.

Wrapping, case, punctuation and markup may differ. No word, number or operator may.
"""

import html
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from socratic_acp.core.language import HAN
from socratic_acp.core.places import Lines
from socratic_acp.notes.locate import visible_lines
from socratic_acp.notes.note import Note, occurrences, visible_letters

_GREEK = "α-ω"
_WORD = re.compile(
    rf"[{HAN}{_GREEK}]|[^\W\d_{HAN}{_GREEK}]+|\d+(?:[.,]\d+)*|[<>=+&/%^≤≥≠×∈]"
    # These three are also punctuation or markup, and count only where they are operators.
    r"|(?<![a-z-])-(?!-)|(?<!\w)!(?=[\w=(])|(?<!\S)\*(?!\S)|(?<=[a-z\d)}])\*(?=[a-z\d(\\])"
)
# What a renderer hides or adds, and so what a quotation may have or not.
_HIDDEN = re.compile(
    r"(?P<code>(?<!\w:)(?<!`)`[^`\n]+`)|<!--.*?-->|%%.*?%%|!\[[^\]]{0,300}(?=\]\()"
    r"|\]\([^)\n]*\)|\]\[[^\]]{0,100}\]|\[\[[^\]|\n]*\||\[\^[^\]\n]*\]"
    r"|:\w+:(?=`)|(?<=\w:)`[^`]*`|</?[a-z][a-z0-9]*(?:\s[^<>]{0,500})?>"
    r"|^[ \t>]*(?:[-*+] |\d+[.)] |```\S*)|^[ \t>]*>|==|[—–]+|\}\{"
    r"|\\(?:math[a-z]+|text[a-z]*|boldsymbol|operatorname|left|right|[dt]?frac)\b",
    re.M | re.S,
)
_RETYPED = {"—": "-", "–": "-", "}{": "/"}
_SPELLINGS = {
    "≤": "le", "leq": "le", "≥": "ge", "geq": "ge", "≠": "ne", "neq": "ne", "×": "times", "∈": "in",
}  # fmt: skip
_NEGATIONS = {"not", "no", "never", "t", "不", "没", "无", "非", "未"}
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{2,6});")
_ELLIPSIS = re.compile(r"\.{3,}|…+")
_SHORTEST_PART = 3
_MOST_SKIPPED = 400
_PROBE_LETTERS = 6
_READ_WHOLE = 10_000
_MOST_PLACES = 60
_LONGEST_QUOTATION = 20_000


class _Word(NamedTuple):
    text: str
    line: int
    hidden: int
    """On the first word of something hidden: how many words it has."""


def find_quotation(note: Note, quote: str, near: Lines | None = None) -> Lines | None:
    """Of several places, the one nearest to `near`. An ellipsis may stand for a few sentences."""
    quote = re.sub(r"\[([A-Za-z])\](?=[a-z])", r"\1", quote)  # As in "[W]hen".
    parts = [words for part in _ELLIPSIS.split(quote) if (words := _plain_words(part))]
    if not parts or len(quote) > _LONGEST_QUOTATION:
        return None
    readings = [[[word for part in parts for word in part]]]
    if len(parts) > 1 and min(map(len, parts)) >= _SHORTEST_PART:
        readings.append(parts)
    for window in _windows(note, quote, near, reach=len(quote) * 3 + 2_000 * (len(parts) - 1)):
        source = _words(note.excerpt(window), window.first)
        if found := [lines for reading in readings for lines in _matches(source, reading)]:
            return min(found, key=lambda lines: (_distance(lines, near), len(lines)))
    return None


def _distance(lines: Lines, near: Lines | None) -> int:
    return 0 if not near or lines.overlaps(near) else abs(lines.first - near.first)


def _windows(note: Note, quote: str, near: Lines | None, reach: int) -> Iterator[Lines]:
    """Where to look closely: the lines claimed, then wherever a few letters of it stand."""

    def around(lines: Lines) -> Lines:
        start, stop = note.offsets(lines)
        return note.lines_at(max(0, start - reach - 200), stop + reach + 200)

    if len(note.text) <= _READ_WHOLE:
        yield note.whole
        return
    if near and near.last <= len(note.lines) and len(near) <= 200:
        yield around(near)
    wanted = "".join(visible_letters(quote))
    starts = range(max(1, len(wanted) - _PROBE_LETTERS + 1))
    probes = [wanted[at : at + _PROBE_LETTERS] for at in starts[:: 1 + len(starts) // 12]]
    found = [list(islice(occurrences(note.visible[0], probe), 2_000)) for probe in probes]
    for rarest in sorted(filter(None, found), key=len)[:3]:
        places = {visible_lines(note, at, at + 1) for at in rarest}
        yield from map(around, sorted(places, key=lambda p: (_distance(p, near), p))[:_MOST_PLACES])


def _normal(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]).strip() or " ", text)
    text = re.sub("[⁰¹²³⁴-⁹⁻ⁿ]+", r"^\g<0>", text)
    return unicodedata.normalize("NFKC", text).casefold().replace("−", "-")


def _plain_words(text: str) -> list[str]:
    return [_spelled(word) for word in _WORD.findall(_normal(text))]


def _spelled(word: str) -> str:
    """`α` as LaTeX has it."""
    if "α" <= word <= "ω":
        return unicodedata.name(word[0]).split()[-1].lower().replace("lamda", "lambda")
    return _SPELLINGS.get(word, word)


def _words(text: str, line: int) -> list[_Word]:
    words: list[_Word] = []

    def take(piece: str, hidden: bool) -> None:
        nonlocal line
        rows = piece.split("\n")
        found = [(word, n) for n, row in enumerate(rows, line) for word in _plain_words(row)]
        words.extend(_Word(*word, len(found) if hidden else 0) for word in found[:1])
        words.extend(_Word(*word, 0) for word in found[1:])
        line += len(rows) - 1

    position = 0
    for match in _HIDDEN.finditer(text):
        if not match["code"]:
            take(text[position : match.start()], False)
            take(_RETYPED.get(match[0], match[0]), True)
            position = match.end()
    take(text[position:], False)
    return words


def _matches(source: list[_Word], parts: list[list[str]]) -> Iterator[Lines]:
    for start, word in enumerate(source):
        if word.text == parts[0][0] and (stop := _follow(source, start, parts[0])):
            for part in parts[1:]:
                # An ellipsis may not swallow the negation of what follows it.
                starts = range(stop, min(stop + _MOST_SKIPPED, len(source)))
                fair = (at for at in starts if at == stop or source[at - 1].text not in _NEGATIONS)
                ends = (_follow(source, at, part) for at in fair)
                if not (stop := next(filter(None, ends), 0)):
                    break
            else:
                yield Lines(word.line, source[stop - 1].line)


def _follow(source: list[_Word], start: int, wanted: list[str]) -> int:
    """Where the words end if they start here, or 0. What is hidden is kept or skipped whole."""
    places = {start}
    for word in wanted:
        reached = set()
        for at in places:
            while at < len(source):
                if source[at].text == word:
                    reached.add(at + 1)
                if not source[at].hidden:
                    break
                at += source[at].hidden
        if not (places := reached):
            return 0
    return min(places)
