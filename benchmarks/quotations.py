"""Seeded quotations from real books, true and false, put through the agent as a model's replies.

python benchmarks/quotations.py BOOK.md FOLDER ...
"""

import random
import re
import shutil
import sys
import textwrap
from collections import Counter
from pathlib import Path

import anyio
from harness import selection, session
from markdown_it import MarkdownIt

from socratic_acp.core.text import letters
from socratic_acp.notes.note import Note

EACH_KIND = 100
TRUE, FALSE = (
    ("exact", "re-wrapped", "markup dropped", "wrong lines"),
    ("one word changed", "invented"),
)
WORD = re.compile(r"[A-Za-z]{2,}|[\u4e00-\u9fff]")


def rendered(markdown):
    """By another parser than the product's."""
    parts = MarkdownIt().parseInline(markdown)[0].children
    return "".join(
        "\n" if p.type == "softbreak" else p.content * (p.type != "html_inline") for p in parts
    )


def quotation(kind, text, rng):
    words = list(WORD.finditer(text))
    if kind == "re-wrapped":
        return textwrap.fill(
            " ".join(text.split()),
            50,
            break_long_words=not text.isascii() and " " not in text,
            break_on_hyphens=False,
        )
    if kind == "markup dropped":
        return rendered(text)
    if kind == "one word changed":
        old = rng.choice(words)
        new = rng.choice([word[0] for word in words if word[0].lower() != old[0].lower()])
        return text[: old.start()] + new + text[old.end() :]
    return " ".join(word[0] for word in rng.sample(words, 12)) if kind == "invented" else text


async def measure(source):
    rng, passed = random.Random(source.name), Counter()
    async with session() as (editor, endpoint):
        copy = editor.vault / source.name
        (shutil.copytree if source.is_dir() else shutil.copy)(source, copy)
        notes = [Note(p, p.read_text("utf-8")) for p in sorted(copy.glob("*.md")) or [copy]]
        prose = [(note, b.lines) for note in notes for b in note.blocks if b.kind == "prose"]
        prose = [
            (n, lines)
            for n, lines in prose
            if len(set(WORD.findall(rendered(n.excerpt(lines))))) > 15
        ]
        for kind in (TRUE + FALSE) * EACH_KIND:
            note, lines = rng.choice(prose)
            quote = quotation(kind, note.excerpt(lines), rng)
            claimed = rng.randint(1, len(note.lines)) if kind == "wrong lines" else lines
            endpoint.script(textwrap.indent(quote, "> ") + f" [L{claimed}]")
            text = (await editor.send(selection(note.path, lines.first, lines.last), "quote")).text
            link = re.search(r"#L(\d+):(\d+)\)$", text.partition("\n\n- `/")[0])
            same_text = link and letters(
                "".join(note.lines[int(link[1]) - 1 : int(link[2])])
            ) in letters(note.excerpt(lines))
            passed[kind] += bool(link if kind in FALSE else same_text)
            if bool(link if kind in FALSE else same_text) != (kind in TRUE):
                print(f"{kind}, {note.path.name} L{lines}: {text[-300:]!r}", file=sys.stderr)
    print(f"| {source.name} | {' | '.join(str(passed[kind]) for kind in TRUE + FALSE)} |")


if __name__ == "__main__":
    print(f"| Passed, of {EACH_KIND} | {' | '.join(TRUE + FALSE)} |\n| --- {'| --: ' * 6}|")
    for path in sys.argv[1:]:
        anyio.run(measure, Path(path))
