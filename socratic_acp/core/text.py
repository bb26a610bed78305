"""Small facts about text that may be English, Chinese or both."""

import json
import re
from hashlib import blake2b
from itertools import islice
from typing import Any

HAN = "\u3400-\u9fff"

_WIDE = re.compile("[\u3000-\u9fff\uff00-\uffef]+")
_HAN = re.compile(f"[{HAN}]")
_KANA = re.compile("[\u3040-\u30ff]")
_WORD = re.compile(rf"[^\W\d_{HAN}]{{2,}}")
_ENGLISH = re.compile(
    r"\b(?:the|is|are|it|this|that|what|why|how|of|to|and|does|you|not|me an?|my|for|with|can)\b",
    re.I,
)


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


def language_of(text: str) -> str | None:
    """`zh`, `en` or `other`; None when there is too little to tell, as in "ok" or "softmax"."""
    han, words = len(_HAN.findall(text)), len(_WORD.findall(text))
    if _KANA.search(text):
        return "other"
    if han and han * 2 >= words:
        return "zh"
    if _ENGLISH.search(text):
        return "en"
    return "other" if words >= 5 else None


def letters(text: str) -> str:
    """Letters and digits alone: what survives rendering, re-wrapping and retyping."""
    return re.sub(r"[\W_]+", "", text).casefold()


def clip(text: str, length: int) -> str:
    """The text on one line, with an ellipsis if it was longer."""
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def well_formed(text: str) -> str:
    """JSON can carry half of an emoji, which UTF-8 and SQLite cannot."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def printable(text: str) -> str:
    """A book or a model could otherwise send a terminal its own escape sequences."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=12).hexdigest()


_STOP_WORDS = re.compile(
    "a|an|and|are|as|at|be|by|can|did|do|does|for|from|had|has|have|how|i|if|in|is|it|its|me|mean"
    "|my|of|on|or|our|so|that|the|their|them|then|there|these|they|this|to|was|we|were|what|when"
    "|where|which|who|whom|whose|why|will|with|would|you|your|什么|为什|怎么|如何|是什|哪些|意思"
)
_TERM = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+")


def terms(text: str, *, common: bool = False) -> list[str]:
    """The words worth searching for. Chinese has no spaces, so it gives each pair of characters."""
    found: list[str] = []
    for run in _TERM.findall(text.casefold()):
        found += [run[i : i + 2] for i in range(max(1, len(run) - 1))] if _HAN.match(run) else [run]
    return [term for term in found if common or not _STOP_WORDS.fullmatch(term)]


_URL = re.compile(r"https?://[^\s<>\"`\[\]\u3000-\u303f\uff00-\uffef“”]+", re.I)


def urls_in(text: str) -> set[str]:
    """Each address in every way that it could end, since prose puts punctuation after it."""
    found = set()
    for url in _URL.findall(text):
        ends = (end.start() for end in re.finditer(rf"\)|(?<![/=_{HAN}])[{HAN}]", url))
        found |= {url, url.rstrip(".,;:!?'*_"), *(url[:end] for end in islice(ends, 4))}
    return found


def escaped(text: str) -> str:
    """Someone's words, to be shown as they are amid Markdown."""
    plain = re.sub(r"[\\`*_<>|$#~]", r"\\\g<0>", text)
    return plain.replace("[", "&#91;").replace("]", "&#93;")  # With a backslash they open maths.


def fenced(code: str, language: str = "") -> str:
    """A listing that nothing in the code can close."""
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"


def well_formed_json(value: dict[str, Any]) -> dict[str, Any]:
    return dict(json.loads(well_formed(json.dumps(value, ensure_ascii=False))))
