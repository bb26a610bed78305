"""Small things to remember across sessions, each about one workspace or one endpoint."""

import json
import time
from typing import Any

from socratic_acp.store.database import Database


class Facts:
    def __init__(self, database: Database, scope: str) -> None:
        self._database = database
        self._scope = scope

    def get(self, name: str, default: Any = None, max_age: float = float("inf")) -> Any:
        row = self._database.first(
            "SELECT value FROM facts WHERE scope = ? AND name = ? AND at > ?",
            (self._scope, name, time.time() - max_age),
        )
        return json.loads(row[0]) if row else default

    def set(self, name: str, value: object) -> None:
        self._database.run(
            "REPLACE INTO facts VALUES (?, ?, ?, ?)",
            (self._scope, name, json.dumps(value), time.time()),
        )
