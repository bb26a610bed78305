"""How long the reader waits for each feature, through ACP and on the command line.

    python benchmarks/latency.py

Each is the median of five on generated Chinese books of 6 KB, 600 KB and 6 MB. The endpoint answers
at once, so the time is all ours. The record has 100, 10,000 and 100,000 rows.
"""

import json
import os
import random
import sqlite3
import subprocess
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

import anyio
from harness import COMMAND, call, generated_book, margin, seconds, selection, session, vocabulary

from socratic_acp.notes.note import Note

SIZES = {6_000: 100, 600_000: 10_000, 6_000_000: 100_000}
REPLY = "A reply of some length, to be sure. " * 3 + "Why?" + margin(concept="idea", key=["k"])


class Bench:
    def __init__(self, editor, endpoint, text):
        self.editor, self.endpoint, self.rng = editor, endpoint, random.Random(0)
        self.note, self.home = editor.vault / "book.md", editor.vault.parent / "home"
        self.note.write_text(text, "utf-8")
        self.lines = text.split("\n")
        self.figures = {}

    def passage(self):
        first = self.rng.randrange(len(self.lines) // 2, len(self.lines) - 10)
        return selection(self.note, first, first + 9, "\n".join(self.lines[first - 1 : first + 9]))

    async def to_endpoint(self):
        """From sending a new selection to its arrival at the model."""
        arrived, passage = [], self.passage()
        self.endpoint.respond = lambda _: arrived.append(time.perf_counter()) or REPLY
        started = time.perf_counter()
        await self.editor.send(passage)
        return arrived[0] - started

    async def turn(self, *blocks, replies=("Noted.",)):
        queue = list(replies)
        self.endpoint.respond = lambda _: queue.pop(0)
        started = time.perf_counter()
        await self.editor.send(*blocks)
        return time.perf_counter() - started

    async def first_output(self, command):
        arrived, self.endpoint.respond = [], lambda _: REPLY
        self.editor.on_message = lambda: arrived.append(time.perf_counter())
        started = time.perf_counter()
        await self.editor.send(command)
        return arrived[0] - started

    async def time(self, name, measure, times=5):
        self.figures[name] = median([await measure() for _ in range(times)])

    async def shell(self, *arguments):
        env = os.environ | {"SOCRATIC_HOME": str(self.home)}
        return seconds(
            subprocess.run, [*COMMAND, *arguments], env=env, capture_output=True, check=True
        )

    def fill_the_record(self, rows):
        """Copies of one real row: 30 a concept, over 30 days."""
        with closing(sqlite3.connect(self.home / "store.sqlite3")) as store, store:
            store.execute(
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
                " INSERT INTO evidence SELECT 'row' || i, workspace,"
                " at - (9 + abs(random()) % 30) * 86400, note,"
                " section, 'q' || i, question, 'concept ' || (i / 30), anchor, 'my words',"
                " iif(random() % 3, 'right', 'wrong'), 0, 'unaided', judge, 1"
                " FROM n, (SELECT * FROM evidence LIMIT 1)",
                (rows,),
            )

    async def reading(self):
        await anyio.sleep(2)  # Until the model's client has loaded.
        await self.time("First selection, to the endpoint", self.to_endpoint, 1)
        await self.time("The next, while the index builds", self.to_endpoint, 1)
        search = [call("search", query=self.lines[-2][:8]), "Noted."]
        await self.turn("look", replies=search)
        await self.time("A new selection, to the endpoint", self.to_endpoint)
        await self.time("A turn with a search", lambda: self.turn("look", replies=search))
        quote = [f"> {self.lines[-2]} [L3]"]
        await self.time(
            "A turn with a misplaced quotation", lambda: self.turn("quote", replies=quote)
        )
        await self.time("`/recall`", lambda: self.turn(f"/recall {self.lines[-2][:8]}"))
        await self.time(
            "`/save`", lambda: self.turn("/save", replies=[f"Title\n{self.rng.random()}"])
        )
        await self.time("`/undo`", lambda: self.turn("/undo"))
        for _ in range(180):
            await self.turn("and then?", replies=[REPLY])
        await self.time("A new selection at turn 200", self.to_endpoint)

    async def learning(self, rows):
        await self.turn("/tell")
        self.fill_the_record(rows)
        await self.time("The first `/profile`, whole", lambda: self.turn("/profile"), 1)
        for command in ("/profile", "/where", "/review"):
            await self.time(
                f"`{command}`, to its first output", partial(self.first_output, command)
            )
            await self.time(f"`{command}`, whole", partial(self.turn, command, replies=[REPLY]))
        await self.time("`/quiz`", lambda: self.turn("/quiz", replies=[REPLY]))
        await self.time("A new selection, with that record", self.to_endpoint)

    async def command_line(self):
        page = self.home / "page.html"
        for name, arguments in {
            "search": (self.lines[-2][:8], "--in", self.note),
            "check": (self.note,),
            "profile": (self.note, "--html", page),
            "usage": (),
        }.items():
            await self.time(
                f"`socratic-acp {name}`", lambda n=name, a=arguments: self.shell(n, *a), 3
            )
        self.figures["The outline alone"] = median(
            seconds(lambda: Note(Path(), "\n".join(self.lines)).headings) for _ in range(5)
        )


async def long_session():
    """Loading is timed on the wire, since the test client takes longer to parse than we to send."""
    async with session() as (editor, endpoint):
        bench, memory = Bench(editor, endpoint, generated_book(600_000, vocabulary(True))), {}
        # Turns with no pause between them would keep the index from ever being built.
        await bench.turn(bench.passage(), "look", replies=[call("search", query="x"), "Noted."])
        for turn in range(1, 2_001):
            await bench.turn(bench.passage() if turn % 4 == 1 else "and then?", replies=[REPLY])
            for log in (editor.received, editor.sent, endpoint.requests):
                log.clear()
            if turn in (200, 1_000, 2_000):
                resident = ["ps", "-o", "rss=", "-p", str(editor.process.pid)]
                memory[turn] = int(subprocess.check_output(resident)) / 1024
            if turn == 1_000:
                loading = median(load_time(bench.home, editor) for _ in range(3))
    print(f"\nLoading a 1,000-turn session into a new process: {loading * 1e3:.0f} ms")
    print("Memory:", ", ".join(f"{mib:.0f} MiB at turn {turn:,}" for turn, mib in memory.items()))


def load_time(home, editor):
    pipe, env = subprocess.PIPE, os.environ | {"SOCRATIC_HOME": str(home)}
    with subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, env=env) as agent:

        def request(method, **params):
            message = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
            agent.stdin.write(json.dumps(message).encode() + b"\n")
            agent.stdin.flush()
            next(line for line in agent.stdout if b'"result"' in line[:40])

        request("initialize", protocolVersion=1)
        return seconds(request, "session/load", sessionId=editor.session, cwd=str(editor.vault))


async def main():
    columns = []
    for size, rows in SIZES.items():
        async with session() as (editor, endpoint):
            bench = Bench(editor, endpoint, generated_book(size, vocabulary(True), seed=size))
            await bench.reading()
            await bench.learning(rows)
            await bench.command_line()
            columns.append(bench.figures)
    print("| Milliseconds | 6 KB | 600 KB | 6 MB |\n| --- | --: | --: | --: |")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(f'{column[name] * 1e3:,.0f}' for column in columns)} |")
    await long_session()


if __name__ == "__main__":
    anyio.run(main)
