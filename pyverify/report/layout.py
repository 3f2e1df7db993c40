"""Laying out text with rich. Everything passes through `text`, so nothing that a user wrote is read as markup."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from pyverify.evidence import Status
from pyverify.report.text import colour, printable
from pyverify.report.wording import REPRODUCE, Row, as_lines, margin

NARROWEST, WIDEST = 10, 120  # columns of text


def console() -> Console:
    """Standard output, at most as wide as is easy to read. A file or a pipe gets that full width."""
    screen = Console(markup=False, highlight=False, emoji=False)
    screen.width = min(screen.width, WIDEST) if screen.is_terminal else WIDEST
    return screen


def text(words: str, style: str = "") -> Text:
    return Text.assemble((printable(words), style), overflow="fold")


def status_text(status: Status, headline: str = "") -> Text:
    return text(headline or status, f"bold {colour(status)}" if status.is_fault else colour(status))


def show_rows(screen: Console, rows: Iterable[Row]) -> None:
    """Labelled rows, wrapped beside their labels. A command stays on one line, so that it can be copied."""
    for label, words in rows:
        if label == REPRODUCE:
            screen.print(Text(*as_lines([(label, words)])), soft_wrap=True)
        elif words:
            for number, line in enumerate(text(words).wrap(screen, max(screen.width - len(margin("")), NARROWEST))):
                line.rstrip()
                screen.print(text(margin("" if number else label), "dim") + line, soft_wrap=True)
