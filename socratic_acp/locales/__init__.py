"""Every word shown to a reader, in English and Chinese."""

import os
import tomllib
from functools import cache
from pathlib import Path


class Phrases:
    """One language's phrases, called by dotted key: `phrases("undo.done", name=name)`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._sections = tomllib.loads(
            Path(__file__).with_name(f"{language}.toml").read_text("utf-8")
        )

    def __call__(self, key: str, /, **values: object) -> str:
        section, name = key.split(".")
        template: str = self._sections[section][name]
        return template.format(**values)


_load = cache(Phrases)


def phrases_in(language: str | None) -> Phrases:
    """Any language but Chinese gets English. With none known, the system's locale decides."""
    return _load("zh" if (language or system_language()) == "zh" else "en")


def system_language() -> str | None:
    """Only a Chinese locale says much: English ones are the default on most machines."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    return "zh" if locale.startswith("zh") else None
