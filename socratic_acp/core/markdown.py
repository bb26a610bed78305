"""Someone's words amid our Markdown, where they must stay text."""

import re


def escaped(text: str) -> str:
    """Someone's words, to be shown as they are amid Markdown."""
    plain = re.sub(r"[\\`*_<>|$#~]", r"\\\g<0>", text)
    return plain.replace("[", "&#91;").replace("]", "&#93;")  # With a backslash they open maths.


def fenced(code: str, language: str = "") -> str:
    """A listing that nothing in the code can close."""
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"
