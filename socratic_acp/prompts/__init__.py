"""Every word sent to a model. Each `## name` section of a Markdown file here is one prompt."""

import re
from functools import cache
from pathlib import Path

_VARIABLE = re.compile(r"\{\{(\w+)\}\}")


def prompt(key: str, /, **values: object) -> str:
    """Fill in `file.section`. A missing or unused variable is a bug, and raises."""
    file, section = key.split(".")
    template = _sections(file)[section]
    if set(_VARIABLE.findall(template)) != values.keys():
        raise KeyError(f"{key} does not take {sorted(values)}")
    return _VARIABLE.sub(lambda match: str(values[match[1]]), template)


@cache
def _sections(file: str) -> dict[str, str]:
    text = Path(__file__).with_name(f"{file}.md").read_text("utf-8")
    _preamble, *pieces = re.split(r"^## (\w+)\n", text, flags=re.M)
    return {name: body.strip() for name, body in zip(pieces[::2], pieces[1::2], strict=True)}
