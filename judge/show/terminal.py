"""The console, and the one way that users' text reaches it: as text, with nothing hidden."""

import os
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from judge.model import Verdict
from judge.phrases import CUT

PROGRESS_DELAY_S = 0.25  # a run that is over sooner needs no progress line, nor its imports
NOT_PLAIN_ASCII = re.compile(r"[^ -~]")
BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\ufe0e\ufe0f\uffa0"
COLOURS = {Verdict.AC: "green", Verdict.NA: "cyan", Verdict.PE: "yellow", Verdict.JE: "magenta"}


def visible(text: str) -> str:
    """Control characters and invisible ones become escapes such as \\t and \\xa0."""

    def escape(match: re.Match[str]) -> str:
        shows = match[0].isprintable() and match[0] not in BLANK_LETTERS
        return match[0] if shows else ascii(match[0])[1:-1]

    return NOT_PLAIN_ASCII.sub(escape, text)


def line(*parts: str | tuple[str, str]) -> Text:
    """Plain parts and (text, style) parts, none of them read as markup."""
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(*((visible(text), style) for text, style in styled))


def cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + CUT


def badge(verdict: Verdict) -> tuple[str, str]:
    return f"{verdict:<4}", f"bold {COLOURS.get(verdict, 'red')}"


class Terminal:
    def __init__(self, stderr: bool = False) -> None:
        self.console = Console(
            stderr=stderr,
            soft_wrap=True,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
            force_terminal=False if os.environ.get("NO_COLOR") else None,
        )

    @property
    def width(self) -> int:
        return max(self.console.width, 40)

    def show(self, *lines: Text) -> None:
        self.console.print(Text("\n").join(lines))

    def say(self, message: str, style: str = "") -> None:
        self.show(*(line((text, style)) for text in message.split("\n")))

    def wrote(self, paths: Iterable[object]) -> None:
        for path in paths:
            self.show(line(("wrote ", "green"), str(path)))

    def notes(self, notes: Iterable[str]) -> None:
        for note in notes:
            self.show(line(("note: ", "yellow"), note))

    def next_step(self, command: str, purpose: str) -> None:
        self.show(line(("next: ", "dim"), (command, "bold"), (f"   {purpose}", "dim")))

    @contextmanager
    def progress(self, status: Callable[[], str]) -> Iterator[None]:
        """On a terminal, keep a line with the status below whatever is shown."""
        done = threading.Event()

        def animate() -> None:
            if not done.wait(PROGRESS_DELAY_S):
                from rich.live import Live

                with Live(
                    console=self.console,
                    get_renderable=lambda: line((status(), "dim")),
                    refresh_per_second=8,
                    transient=True,
                    redirect_stdout=False,
                    redirect_stderr=False,
                ):
                    done.wait()

        animation = threading.Thread(target=animate, daemon=True)
        if self.console.is_terminal:
            animation.start()
        try:
            yield
        finally:
            done.set()
            if animation.ident:
                animation.join()
