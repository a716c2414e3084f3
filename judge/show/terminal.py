"""The terminal, and the one way that users' text reaches it: as text, with nothing hidden."""

import os
import re
import shlex
import shutil
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from judge.model import Verdict
from judge.phrases import CUT

PROGRESS_EVERY_S = 0.2
STYLES = {"bold": 1, "dim": 2, "reverse": 7}
STYLES |= {"red": 31, "green": 32, "yellow": 33, "magenta": 35, "cyan": 36}
ERASE_LINE = "\r\x1b[K"
NOT_PLAIN_ASCII = re.compile(r"[^ -~]")
BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\ufe0e\ufe0f\uffa0"
COLOURS = {Verdict.AC: "green", Verdict.NA: "cyan", Verdict.PE: "yellow", Verdict.JE: "magenta"}

Part = str | tuple[str, str]  # a text, or a text and its style
Row = Sequence[Part]


class Terminal:
    def __init__(self, stderr: bool = False) -> None:
        self.stream = sys.stderr if stderr else sys.stdout
        is_capable = os.environ.get("TERM") != "dumb" and not os.environ.get("NO_COLOR")
        self.is_live = is_capable and self.stream.isatty()
        self.has_colour = self.is_live or (is_capable and bool(os.environ.get("FORCE_COLOR")))
        self.width = max(shutil.get_terminal_size().columns, 40)
        self.writing = threading.Lock()
        self.has_status = False

    def show(self, *rows: Row) -> None:
        self.write("".join("".join(map(self.render, row)) + "\n" for row in rows))

    def render(self, part: Part) -> str:
        text, style = (part, "") if isinstance(part, str) else part
        codes = ";".join(str(STYLES[word]) for word in style.split() if self.has_colour)
        return f"\x1b[{codes}m{visible(text)}\x1b[0m" if codes and text else visible(text)

    def write(self, text: str, is_status: bool = False) -> None:
        with self.writing:
            self.stream.write(ERASE_LINE * self.has_status + text)
            self.stream.flush()
            self.has_status = is_status

    def say(self, message: str, style: str = "") -> None:
        self.show(*(((text, style),) for text in message.split("\n")))

    def wrote(self, paths: Iterable[object]) -> None:
        self.show(*((("wrote ", "green"), str(path)) for path in paths))

    def notes(self, notes: Iterable[str]) -> None:
        self.show(*((("note: ", "yellow"), note) for note in notes))

    def next_step(self, words: Iterable[str], purpose: str) -> None:
        self.show([("next: ", "dim"), (command(*words), "bold"), (f"   {purpose}", "dim")])

    def paste(self, what: str) -> bytes:
        """Ask for a text. A terminal's own line editing would cut long lines short."""
        # A heavy library, which most runs never need.
        from prompt_toolkit import PromptSession
        from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

        keys = KeyBindings()

        @keys.add("c-d")
        def finish(event: KeyPressEvent) -> None:
            event.current_buffer.validate_and_handle()

        @keys.add("tab")
        @keys.add("enter")
        def insert(event: KeyPressEvent) -> None:
            """As typed: no completion and no automatic indent."""
            event.current_buffer.insert_text(event.data.replace("\r", "\n"))

        self.say(f"Paste {what}, then press Ctrl-D:", "bold")
        session: PromptSession[str] = PromptSession(multiline=True, key_bindings=keys)
        try:
            return session.prompt().encode(errors="surrogateescape")
        except EOFError:  # the terminal has gone
            raise KeyboardInterrupt from None

    @contextmanager
    def progress(self, status: str | Callable[[], str]) -> Iterator[None]:
        """On a terminal, keep a line with the status below whatever is shown."""
        done = threading.Event()

        def animate() -> None:
            while self.is_live and not done.wait(PROGRESS_EVERY_S):
                text = cut(visible(status() if callable(status) else status), self.width - 1)
                self.write(self.render((text, "dim")), is_status=True)

        animation = threading.Thread(target=animate, daemon=True)
        animation.start()
        try:
            yield
        finally:
            done.set()
            animation.join()
            self.write("")


def visible(text: str) -> str:
    """Control characters and invisible ones become escapes such as \\t and \\xa0."""

    def escape(match: re.Match[str]) -> str:
        shows = match[0].isprintable() and match[0] not in BLANK_LETTERS
        return match[0] if shows else ascii(match[0])[1:-1]

    return NOT_PLAIN_ASCII.sub(escape, text)


def width_of(text: str) -> int:
    """In columns, of which a Hangul syllable takes two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # loading rich takes a tenth of a small run

    return cell_len(text)


def cut(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    kept = text[: max(0, width - 1)]
    while kept and width_of(kept) >= width:
        kept = kept[:-1]
    return kept + CUT


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def badge(verdict: Verdict) -> Part:
    return f"{verdict:<4}", f"bold {COLOURS.get(verdict, 'red')}"


def command(*words: str) -> str:
    """A command of the judge, ready to paste into a shell."""
    return f"{judge_program()} {shlex.join(words)}"


@cache
def judge_program() -> str:
    """How this user starts the judge: after `make judge` it is not on the PATH."""
    script = os.path.join(os.path.dirname(sys.executable), "judge")
    if shutil.which("judge"):
        return "judge"
    path = script if os.path.exists(script) else sys.executable
    shortest = min(path, os.path.join(".", os.path.relpath(path)), key=len)
    return shlex.quote(shortest) + ("" if path == script else " -m judge")
