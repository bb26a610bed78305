"""`socratic-acp editor`: the settings to paste, with this installation's absolute path."""

import json
import os
import sys
import sysconfig
from argparse import Namespace
from pathlib import Path

from socratic_acp import settings
from socratic_acp.locales import Phrases


def run(arguments: Namespace, say: Phrases) -> int:
    """The JSON alone goes to stdout, so that it can be piped to the clipboard."""
    command, *args = _command()
    # An editor started from a dock has none of the shell's variables.
    env = {"SOCRATIC_HOME": str(settings.home())} if os.environ.get("SOCRATIC_HOME") else {}
    entry: dict[str, object] = {"command": command, "args": args}
    if arguments.name == "zed":
        entry = {"agent_servers": {"Socratic": {"type": "custom", **entry, "env": env}}}
    else:
        pairs = [{"key": key, "value": value} for key, value in env.items()]
        entry = {"id": "socratic", "displayName": "Socratic", **entry, "env": pairs}
    print(say(f"editor.{arguments.name}", command=command), file=sys.stderr)
    print(json.dumps(entry, indent=2, ensure_ascii=False))
    return 0


def _command() -> list[str]:
    name = "socratic-acp.exe" if os.name == "nt" else "socratic-acp"
    script = Path(sysconfig.get_path("scripts"), name)
    return [str(script)] if script.exists() else [sys.executable, "-P", "-m", "socratic_acp"]
