"""A session's options. Light to import, since `session/new` waits for it."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from socratic_acp.settings import Settings
from socratic_acp.settings.schema import Thinking

NO_MODEL = "book-only"
SERVED_MODEL = "default"
"""Whichever one model the endpoint serves, when the settings name none."""


class Option(NamedTuple):
    values: tuple[str, ...]
    current: str


def options(settings: Settings, chosen: Mapping[str, str]) -> dict[str, Option]:
    """A choice that the settings no longer offer gives way to the default."""
    config, endpoint = settings
    models = (endpoint.model.name or SERVED_MODEL, *endpoint.model.others) if endpoint else ()
    models = tuple(dict.fromkeys((*models, NO_MODEL)))
    offered = {
        "mode": Option(("tutor", "recall", "agent", "challenge"), "tutor"),
        "model": Option(models, models[0]),
        "thinking": Option(get_args(Thinking), config.thinking),
        "fast": Option(("off", "on"), "off"),
        "learn": Option(("off", "on"), "off"),
        "thoughts": Option(("shown", "hidden"), config.thoughts),
    }
    return {
        name: option._replace(current=chosen[name]) if chosen.get(name) in option.values else option
        for name, option in offered.items()
    }
