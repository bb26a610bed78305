"""A request to build something, while it is being made clear."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Intent:
    """The gate is shut until its stage is `open`."""

    request: str
    stage: Literal["asking", "rejected", "open"] = "asking"
    questions: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
