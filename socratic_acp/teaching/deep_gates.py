"""Which of a model's proposals is a deep question. Each gate returns its reason for refusing."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from socratic_acp.core.language import terms
from socratic_acp.core.places import Anchor
from socratic_acp.core.text import clip, letters, well_formed
from socratic_acp.notes.note import Note
from socratic_acp.notes.quotations import find_quotation

LEAST_DEPTH = 4
AXES = ("bridge", "tradeoff", "vs_real", "failure", "altitude")

_MOST_PROPOSALS = 6
_SHORTEST_QUOTE = 6
_ALIKE = 0.6


@dataclass(frozen=True)
class Excerpt:
    """Lines that the model was given."""

    text: str
    anchor: Anchor
    division: int
    beyond_frontier: bool = False
    by_tutor: bool = False


@dataclass(frozen=True)
class Proposal:
    question: str
    axis: str
    depth: float
    named: str
    """The alternative, the real system or the trigger that its axis calls for."""
    concept: str
    key: tuple[str, ...]
    anchors: tuple[Excerpt | None, ...]
    """For each quote, the excerpt that holds it."""

    @property
    def places(self) -> list[Excerpt]:
        return list(dict.fromkeys(filter(None, self.anchors)))


def proposals_in(reply: str, given: Sequence[Excerpt]) -> list[Proposal] | None:
    """None if the reply is not the JSON that was asked for."""
    if not (opening := re.search(r'\[?\s*\{\s*"', reply)):
        return None
    try:
        without_last_commas = re.sub(r",(?=\s*[\]}])", "", reply[opening.start() :].lstrip())
        found, _ = json.JSONDecoder(strict=False).raw_decode(without_last_commas)
    except (ValueError, RecursionError):
        return None
    listed = found.get("questions", [found]) if isinstance(found, dict) else found
    if not isinstance(listed, list):
        return None
    return [_proposal(f if isinstance(f, dict) else {}, given) for f in listed[:_MOST_PROPOSALS]]


def _proposal(fields: dict[str, object], given: Sequence[Excerpt]) -> Proposal:
    def text(name: str, length: int) -> str:
        return clip(well_formed(str(fields.get(name) or "")), length)

    def texts(name: str) -> list[str]:
        value = fields.get(name) or []
        return [well_formed(str(item)) for item in (value if isinstance(value, list) else [value])]

    def holder(quote: str) -> Excerpt | None:
        holders = (e for e in given if find_quotation(Note(Path(), e.text), quote))
        return next(holders, None) if len(letters(quote)) >= _SHORTEST_QUOTE else None

    depth = text("depth", 4)
    return Proposal(
        question=text("question", 400),
        axis=text("axis", 20).lower(),
        depth=float(depth) if depth.replace(".", "", 1).isdecimal() else 0,
        named=text("named", 200),
        concept=text("concept", 60),
        key=tuple(clip(point, 200) for point in texts("key")[:5]),
        anchors=tuple(map(holder, texts("quotes")[:4])),
    )


def _shallow(proposal: Proposal) -> str | None:
    return "shallow" if proposal.depth < LEAST_DEPTH else None


def _unknown_axis(proposal: Proposal) -> str | None:
    return "unknown_axis" if proposal.axis not in AXES else None


def _false_anchor(proposal: Proposal) -> str | None:
    return "false_anchor" if not (proposal.anchors and all(proposal.anchors)) else None


def _out_of_bounds(proposal: Proposal) -> str | None:
    if any(place.beyond_frontier for place in proposal.places):
        return "beyond_frontier"
    return "tutors_text" if any(place.by_tutor for place in proposal.places) else None


def _axis_unmet(proposal: Proposal) -> str | None:
    named = set(terms(proposal.named))
    in_question = named and len(named.intersection(terms(proposal.question))) * 2 >= len(named)
    match proposal.axis:
        case "bridge" if len({place.division for place in proposal.places}) < 2:
            return "one_chapter"
        case "tradeoff" if not in_question:
            return "no_alternative"
        case "failure" if not in_question:
            return "no_trigger"
        case "vs_real" if not any(
            find_quotation(Note(Path(), place.text), proposal.named) for place in proposal.places
        ):
            return "no_real_source"
    return None


def _not_a_question(proposal: Proposal) -> str | None:
    return None if proposal.question.rstrip('*"”」）) ').endswith(("?", "？")) else "not_a_question"


_GATES: tuple[Callable[[Proposal], str | None], ...] = (
    _shallow, _unknown_axis, _false_anchor, _out_of_bounds, _axis_unmet, _not_a_question,
)  # fmt: skip


def reason_to_drop(proposal: Proposal, known: Sequence[str]) -> str | None:
    """`known` are the questions already kept, offered or asked."""
    failed = next(filter(None, (gate(proposal) for gate in _GATES)), None)
    return failed or ("duplicate" if repeats(proposal.question, known) else None)


def repeats(question: str, known: Sequence[str]) -> bool:
    ours = set(terms(question))
    theirs = (set(terms(other)) for other in known)
    return any(len(ours & other) >= _ALIKE * len(ours | other) for other in theirs)
