"""Lines that several tools show."""

from collections.abc import Iterable

from judge.runner.phrases import command
from judge.runner.report.terminal import Terminal, unbroken


def wrote(terminal: Terminal, paths: Iterable[object]) -> None:
    terminal.show(*(unbroken(("wrote ", "green"), str(path)) for path in paths))


def next_step(terminal: Terminal, words: Iterable[str], purpose: str) -> None:
    terminal.show(unbroken(("next: ", "dim"), (command(*words), "bold"), (f"   {purpose}", "dim")))
