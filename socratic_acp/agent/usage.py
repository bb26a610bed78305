"""The ledger, as a table."""

from collections.abc import Mapping, Sequence

from socratic_acp.locales import Phrases
from socratic_acp.settings import Config, Price
from socratic_acp.store.ledger import Spending


def report(periods: Mapping[str, Sequence[Spending]], config: Config, say: Phrases) -> str:
    """Markdown: a table for each period in which anything was spent."""
    tables = [
        f"**{say(f'usage.{period}')}**\n\n{_table(rows, config, say)}"
        for period, rows in periods.items()
        if rows
    ]
    if any(row.usage.estimated for rows in periods.values() for row in rows):
        tables.append(say("usage.estimated"))
    return "\n\n".join(tables) or say("usage.nothing")


def deep_report(outcomes: Mapping[str, int], say: Phrases) -> str:
    reasons = [
        f"{say(f'dropped.{o}')} ({n})" for o, n in outcomes.items() if o not in ("run", "kept")
    ]
    summary = say("dropped.summary", runs=outcomes.get("run", 0), kept=outcomes.get("kept", 0))
    return f"{summary} {say('dropped.reasons', reasons=', '.join(reasons))}" if reasons else summary


def cost(row: Spending, price: Price) -> float:
    usage = row.usage
    cached = min(usage.cached, usage.input)
    cached_price = price.input if price.cached is None else price.cached
    return (
        (usage.input - cached) * price.input + cached * cached_price + usage.output * price.output
    ) / 1e6


def _table(rows: Sequence[Spending], config: Config, say: Phrases) -> str:
    columns = ["purpose", "model", "calls", "input", "cached", "output", "reasoning"]
    head = [say(f"usage.{column}") for column in columns] + [config.currency] * bool(config.prices)
    lines = [head, ["---"] * 2 + ["--:"] * (len(head) - 2)]
    for row in rows:
        usage, about = row.usage, "~" * row.usage.estimated
        counts = (
            f"{about}{usage.input:,}",
            f"{usage.cached:,}",
            f"{about}{usage.output:,}",
            f"{usage.reasoning:,}",
        )
        cells = [
            say(f"usage.{row.purpose}"),
            row.model.replace("|", "\\|"),
            str(row.calls),
            *counts,
        ]
        if config.prices:
            price = config.prices.get(row.model)
            cells.append(f"{cost(row, price):.4f}" if price else "-")
        lines.append(cells)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
