"""Reasoning that a server leaves in the text of the answer."""

import re
from collections.abc import Iterator

from socratic_acp.core.events import Said, Thought

Kind = type[Said] | type[Thought]
_THINKING_TAGS = ("<think>", "<thinking>", "<thought>")


def closes_unopened_thought(text: str) -> bool:
    """Some chat templates put `<think>` in the prompt, so that only its end is in the reply."""
    thought, closed, _ = text.partition("</think>\n")
    return bool(closed) and "<think>" not in thought and "```" not in thought


class InlineThinking:
    """Separates reasoning that arrives as the opening of the answer, between tags."""

    def __init__(self, opened: bool) -> None:
        self._held = ""
        self._closer = "</think>" if opened else ""
        self._answering = False

    @property
    def unclosed(self) -> bool:
        return bool(self._closer)

    def feed(self, text: str) -> Iterator[tuple[Kind, str]]:
        if self._answering:
            yield Said, text
            return
        self._held += text
        if not self._closer:
            opening = self._held.lstrip()
            if tag := next((tag for tag in _THINKING_TAGS if opening.startswith(tag)), None):
                self._closer, self._held = f"</{tag[1:]}", opening.removeprefix(tag)
            elif any(tag.startswith(opening) for tag in _THINKING_TAGS):
                return
            else:
                self._answering = True
                yield from self.finish()
                return
        thought, closed, self._held = self._held.partition(self._closer)
        if closed:
            self._closer = ""
            yield Thought, thought
            yield from self.feed("")
        else:
            maybe_closer = re.search(r"<[/a-z]{0,9}\Z", thought)
            cut = maybe_closer.start() if maybe_closer else len(thought)
            self._held = thought[cut:]
            yield Thought, thought[:cut]

    def finish(self) -> Iterator[tuple[Kind, str]]:
        held, self._held = self._held, ""
        yield (Thought, held) if self._closer else (Said, held.lstrip())
