"""A session's options, as config options and, for older clients, as modes."""

from collections.abc import Mapping
from pathlib import Path

from socratic_acp import settings
from socratic_acp.agent.options import NO_MODEL, options
from socratic_acp.core.chat import Json

_CATEGORIES = {"mode": "mode", "model": "model", "thinking": "thought_level"}


def describe_options(home: Path, chosen: Mapping[str, str]) -> Json:
    current = settings.or_defaults(home)
    say = current.phrases
    offered = options(current, chosen)

    def label(option: str, value: str) -> str:
        named = option == "model" and value != NO_MODEL
        return value if named else say(f"options.{option}_{value}")

    mode = offered["mode"]
    return {
        "configOptions": [
            {
                "id": name,
                "name": say(f"options.{name}"),
                "type": "select",
                **({"category": _CATEGORIES[name]} if name in _CATEGORIES else {}),
                "currentValue": option.current,
                "options": [
                    {"value": value, "name": label(name, value)} for value in option.values
                ],
            }
            for name, option in offered.items()
        ],
        "modes": {
            "currentModeId": mode.current,
            "availableModes": [
                {"id": value, "name": label("mode", value)} for value in mode.values
            ],
        },
    }
