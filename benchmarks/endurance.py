"""Memory over 2,000 turns on a 600 KB book, and the time to load the first 1,000 of them.

python benchmarks/endurance.py
"""

import json
import os
import subprocess
import sys
from statistics import median

import anyio
from harness import COMMAND, generated_book, seconds, session, vocabulary
from stopwatch import Stopwatch

MOST_GROWTH = 1.1


def load_time(home, editor):
    """On the wire, since the test client takes longer to parse a replay than we take to send it."""
    pipe, env = subprocess.PIPE, os.environ | {"SOCRATIC_HOME": str(home)}
    with subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, env=env) as agent:

        def request(method, **params):
            message = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
            agent.stdin.write(json.dumps(message).encode() + b"\n")
            agent.stdin.flush()
            next(line for line in agent.stdout if b'"result"' in line[:40])

        request("initialize", protocolVersion=1)
        return seconds(request, "session/load", sessionId=editor.session, cwd=str(editor.vault))


def resident_mib(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1024


async def main():
    async with session() as (editor, endpoint):
        watch = Stopwatch(editor, endpoint, generated_book(600_000, vocabulary(True)))
        memory = []
        for turn in range(1, 2_001):
            await watch.turn(watch.passage() if turn % 4 == 1 else "and then?")
            if turn in (200, 1_000, 2_000):
                memory.append(resident_mib(editor.process))
                print(f"Memory at turn {turn:,}: {memory[-1]:.0f} MiB")
            if turn == 1_000:
                loading = median(load_time(watch.home, editor) for _ in range(3))
                print(f"Loading 1,000 turns into a new process: {loading * 1e3:.0f} ms")
    return memory[-1] / memory[0] <= MOST_GROWTH


if __name__ == "__main__":
    sys.exit(not anyio.run(main))
