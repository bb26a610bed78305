"""Estimating what a text costs a model."""

import re

_WIDE = re.compile("[\u3000-\u9fff\uff00-\uffef]+")


def tokens(text: str) -> int:
    """An estimate: 0.6 a CJK character and 0.3 any other."""
    narrow = len(text) if text.isascii() else len(_WIDE.sub("", text))
    return round(0.3 * narrow + 0.6 * (len(text) - narrow))


def within_tokens(text: str, budget: int) -> str:
    """The opening of the text that fits the budget."""
    text = text[: max(0, int(budget / 0.3))]
    while text and (excess := tokens(text) - budget) > 0:
        text = text[: -max(1, int(excess / 0.6))]
    return text
