"""Notices which solutions a save affects.

It compares the state of their files every few hundredths of a second. Unlike the system's
notifications, that also works through links, in a replaced folder, and on WSL's Windows disks.
"""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from judge.languages.cache import stamp
from judge.model import JudgeError, Solution
from judge.problem.cases import cases_of, files_of

MIN_PAUSE_S = 0.03
PAUSE_PER_LOOK = 5  # so that watching a large workspace keeps a core mostly idle
EDITOR_LITTER = ("~", ".swp", ".swx", ".tmp", ".bak", "4913", "___", "#", ".pyc")


class Watcher:
    """A thread turns saves into pending solutions, and the main thread takes those."""

    def __init__(self, find: Callable[[], list[Solution]], shared: Sequence[Path]) -> None:
        """A change in one of the shared files affects every solution."""
        self.find = find
        self.shared = shared
        self.states = self.look()
        self.pending = dict.fromkeys(self.states)
        self.taken: list[Solution] = []
        self.abandon: Callable[[], None] | None = None  # ends the work on those taken
        self.changed = threading.Condition()
        threading.Thread(target=self.follow, daemon=True).start()

    def look(self) -> dict[Solution, object]:
        shared = list(map(stamp, self.shared))
        return {solution: (state_of(solution), shared) for solution in self.find()}

    def follow(self) -> None:
        pause_s = MIN_PAUSE_S
        while True:
            time.sleep(pause_s)
            started_s = time.thread_time()
            with suppress(JudgeError, OSError):  # between an editor's delete and its write
                before, self.states = self.states, self.look()
                self.notice([each for each in self.states if self.states[each] != before.get(each)])
            pause_s = max(MIN_PAUSE_S, PAUSE_PER_LOOK * (time.thread_time() - started_s))

    def notice(self, affected: list[Solution]) -> None:
        with self.changed:
            if self.abandon and not set(affected).isdisjoint(self.taken):
                self.abandon()
                self.pending.update(dict.fromkeys(self.taken))
            self.pending.update(dict.fromkeys(affected))
            self.changed.notify()

    def take(self) -> list[Solution]:
        """Wait until a solution must be judged."""
        with self.changed:
            self.abandon, self.taken = None, []
            while not self.taken:
                self.changed.wait_for(lambda: self.pending)
                self.taken = [solution for solution in self.pending if solution.path.exists()]
                self.pending = {}
            return self.taken


def state_of(solution: Solution) -> object:
    """With the source itself, because some disks record times in whole seconds."""
    paths: Iterable[Path | None] = files_of(solution).values()
    if solution.is_lone:  # its folder holds much else
        halves = (path for case in cases_of(solution) for path in (case.input, case.answer))
        paths = (*halves, solution.folder / "problem.toml")
    stamps = {path: stamp(path) for path in paths if path and not path.name.endswith(EDITOR_LITTER)}
    with suppress(OSError):
        return (
            stamp(solution.path),
            solution.path.is_file() and hash(solution.path.read_bytes()),
            stamps,
        )
    return stamps
