"""When to look for deep questions, and how long they wait to be offered."""

from dataclasses import replace
from pathlib import Path

from socratic_acp.core.learning import DeepQuestion, Pool

SHORTEST_REPLY = 80
MOST_KEPT = 2
MOST_WAITING = 3
RUNS_A_SESSION = 8
RUNS_AN_HOUR = 40
TURNS_WAITED = 6


def reason_to_skip(pool: Pool, runs_this_hour: int) -> str | None:
    if len(pool.waiting) >= MOST_WAITING:
        return "pool_full"
    if len(pool.explored) >= RUNS_A_SESSION:
        return "session_limit"
    return "hourly_limit" if runs_this_hour >= RUNS_AN_HOUR else None


def keep(pool: Pool, deep: DeepQuestion) -> Pool:
    return replace(pool, waiting=(*pool.waiting, deep), known=(*pool.known, deep.question.text))


def expire(pool: Pool, turn: int) -> Pool:
    return replace(pool, waiting=tuple(d for d in pool.waiting if turn - d.kept_at <= TURNS_WAITED))


def offer(pool: Pool, book: Path | None) -> Pool:
    """Put the newest that waits on offer: it is the nearest to what the reader has in mind."""
    if not (candidates := [deep for deep in pool.waiting if deep.book == book]):
        return pool
    chosen = max(candidates, key=lambda deep: deep.kept_at)
    return replace(pool, offered=chosen, waiting=tuple(d for d in pool.waiting if d != chosen))
