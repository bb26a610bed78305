"""Input tokens over a 64-turn session, and how much of them a prompt cache can reuse.

    python benchmarks/long_session.py [BOOK.md]

Every fourth turn brings a new ten-line selection and a 100-line read. Answers are 30 tokens and
replies 200. Without a book, a Chinese and an English one of 600 KB are generated.
"""

import json
import sys
from itertools import pairwise
from pathlib import Path

import anyio
from harness import call, estimate, generated_book, margin, selection, session, vocabulary

from socratic_acp.core.tokens import tokens
from socratic_acp.notes.splice import difference

TURNS = 64
MOST_TOKENS = 1_000_000
LEAST_REUSED = 0.85


async def measure(name, book):
    async with session() as (editor, endpoint):
        (note := editor.vault / "book.md").write_text(book, "utf-8")
        stride = (book.count("\n") - 200) // (TURNS // 4)
        for turn in range(TURNS):
            first = 120 + stride * (turn // 4)
            reply = f"Reply {turn}. ".ljust(660, "x") + " Why?"
            words = f"My answer is number {turn} ".ljust(100, "y")
            if turn % 4 == 0:
                read = call("read_file", path=note.name, offset=first - 110, limit=100)
                endpoint.script(read, reply + margin(concept=f"idea {turn}", key=["one", "two"]))
                await editor.send(selection(note, first, first + 9))
            else:
                verdict = ("wrong", "partial", "right")[turn % 4 - 1]
                endpoint.script(reply + margin(reader="answer", verdict=verdict, quote=words[:20]))
                await editor.send(words)

    texts = [in_cache_order(request.body) for request in endpoint.requests]
    reused = sum(tokens(a[: difference(a, b).start]) for a, b in pairwise(texts))
    reused /= sum(map(tokens, texts))
    background = sum(estimate(request.body) for request in endpoint.asides)
    total = background + sum(estimate(request.body) for request in endpoint.requests)
    first = estimate(endpoint.requests[0].body)
    print(f"| {name} | {total:,} | {background:,} | {reused:.1%} | {first:,} |")
    return total <= MOST_TOKENS and reused >= LEAST_REUSED


def in_cache_order(body):
    return "".join(
        json.dumps(part, ensure_ascii=False) for part in (body["tools"], *body["messages"])
    )


async def main():
    books = {Path(path).name: Path(path).read_text("utf-8") for path in sys.argv[1:]} or {
        name: generated_book(600_000, vocabulary(name == "Chinese"))
        for name in ("Chinese", "English")
    }
    print("| Book | Input tokens | In the background | Repeated prefix | First request |")
    print("| --- | --: | --: | --: | --: |")
    return all([await measure(name, book) for name, book in books.items()])


if __name__ == "__main__":
    sys.exit(not anyio.run(main))
