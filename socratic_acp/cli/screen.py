"""What the terminal client draws."""

from difflib import unified_diff
from itertools import islice

from markdown_it import MarkdownIt
from rich import markdown
from rich.console import Console, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from socratic_acp.core.text import printable

_DIFF_STYLES = {"+": "green", "-": "red"}
_PASSAGE_LINES = 30


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.startswith("file:") or super().validateLink(url)  # Citations are such links.


class Markdown(markdown.Markdown):
    """With HTML as text: rich would drop the `<String>` of `Vec<String>`."""

    _PARSER = _Parser(options_update={"html": False}).enable(["strikethrough", "table"])

    def __init__(self, text: str) -> None:
        super().__init__("")
        self.parsed = self._PARSER.parse(text)


class Screen:
    def __init__(self) -> None:
        self._console = Console(highlight=False)
        self._text = ""
        self._is_thought = False
        self._live: Live | None = None

    def stream(self, text: str, *, thought: bool) -> None:
        if thought != self._is_thought:
            self.settle()
        self._text, self._is_thought = self._text + printable(text), thought
        if self._console.is_terminal and not self._live:
            self._live = Live(
                console=self._console,
                get_renderable=self._run,
                transient=True,
                refresh_per_second=12,
            )
            self._live.start()

    def _run(self) -> RenderableType:
        return Text(self._text.strip(), "dim italic") if self._is_thought else Markdown(self._text)

    def settle(self) -> None:
        """Print for good what was streaming."""
        if self._live:
            self._live.stop()
            self._live = None
        if self._text.strip():
            self._console.print(self._run(), "")
        self._text = ""

    def passage(self, title: str, text: str) -> None:
        lines = printable(text).split("\n")
        if len(lines) > _PASSAGE_LINES:
            lines[_PASSAGE_LINES:] = ["…"]
        shown = Markdown("\n".join(lines))
        self._console.print(Panel(shown, title=Text(printable(title)), border_style="dim"))

    def notice(self, text: str) -> None:
        self._line(text, "dim")

    def heading(self, text: str) -> None:
        self._line(text, "bold")

    def action(self, title: str, *, done: bool) -> None:
        self._line(f"{'✓' if done else '✗'} {title}", "dim")

    def diff(self, old: str, new: str) -> None:
        for line in islice(unified_diff(old.split("\n"), new.split("\n"), lineterm=""), 3, None):
            self._line(line, _DIFF_STYLES.get(line[0], "dim"))

    def _line(self, text: str, style: str) -> None:
        self.settle()
        self._console.print(Text(printable(text), style))
