"""judge run --watch"""

import os
import threading
import time
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

import watchfiles

from judge.commands.flags import options_from
from judge.commands.run import chosen_solutions, judge
from judge.find.text import composed
from judge.find.workspace import find_root
from judge.model import JudgeError, Solution, describe
from judge.run.launcher.channel import Cancelled
from judge.session import Session
from judge.show.terminal import Terminal

QUIET_MS = 20  # an editor's save is several events
EDITOR_LITTER = ("~", ".swp", ".swx", ".tmp", ".bak", "4913", "___", "#", ".pyc")


def watch(arguments: Namespace) -> int:
    watcher = Watcher(arguments)
    try:
        watcher.start()
        while True:
            watcher.judge_pending()
    finally:
        watcher.stop()


class Watcher:
    """Threads turn saves into pending solutions; the main thread judges those."""

    def __init__(self, arguments: Namespace) -> None:
        self.arguments = arguments
        self.options = options_from(arguments)
        self.terminal = Terminal(stderr=arguments.json)
        self.pending = dict.fromkeys(chosen_solutions(self.arguments))
        self.running: tuple[Session, list[Solution]] | None = None
        self.changed = threading.Condition()
        self.stopping = threading.Event()
        self.threads: list[threading.Thread] = []
        self.failure: Exception | None = None
        helpers = (self.options.flags.get(key) for key in ("checker", "interactor"))
        self.shared = {real(path) for path in helpers if path}
        self.root = find_root() or next((find_root(s.path.parent) for s in self.pending), None)
        self.shared.add(real((self.root or Path()) / "judge.toml"))

    def start(self) -> None:
        # Folders, not files, are watched: an editor that saves by rename replaces the file.
        trees = {real(self.arguments.cases)} if self.arguments.cases else set()
        for name in ("solutions", "testcases") if self.root else ():
            if not self.arguments.cases:
                Path(self.root or "", name).mkdir(exist_ok=True)
            trees.add(real(Path(self.root or "", name)))
        files = self.shared | {real(solution.path) for solution in self.pending}
        for folders, recursive in ((trees, True), ({file.parent for file in files} - trees, False)):
            if existing := list(filter(Path.is_dir, folders)):
                ready = threading.Event()
                thread = threading.Thread(target=self.follow, args=(existing, recursive, ready))
                self.threads.append(thread)
                thread.start()
                ready.wait()

    def stop(self) -> None:
        self.stopping.set()
        for thread in self.threads:
            thread.join()

    def follow(self, folders: list[Path], recursive: bool, ready: threading.Event) -> None:
        try:
            for changes in watchfiles.watch(
                *folders,
                watch_filter=lambda _, path: not is_litter(Path(path)),
                step=QUIET_MS,
                rust_timeout=50,
                yield_on_timeout=True,
                stop_event=self.stopping,
                recursive=recursive,
                ignore_permission_denied=True,
            ):
                ready.set()
                if changes:
                    self.notice(Path(composed(path)) for _, path in changes)
        except Exception as error:
            with self.changed:
                self.failure = error
                self.changed.notify()
        finally:
            ready.set()

    def notice(self, paths: Iterable[Path]) -> None:
        touched = {place for path in paths for place in (path, *path.parents)}
        try:
            solutions = chosen_solutions(self.arguments)
        except (JudgeError, OSError):  # between an editor's delete and its write
            return
        affected = [
            solution
            for solution in solutions
            if touched & {real(solution.path), real(solution.folder), *self.shared}
        ]
        with self.changed:
            if self.running and set(affected) & set(self.running[1]):
                self.running[0].pool.cancel()
            self.pending.update(dict.fromkeys(affected))
            self.changed.notify()

    def judge_pending(self) -> None:
        with self.changed:
            self.changed.wait_for(lambda: self.pending or self.failure)
            if self.failure:
                raise JudgeError(f"cannot watch for changes: {self.failure}")
            solutions, self.pending = [s for s in self.pending if s.path.exists()], {}
        self.terminal.say(f"── {time.strftime('%H:%M:%S')}", "dim")
        try:
            with Session(self.options, solutions) as session:
                self.running = session, solutions
                judge(session, solutions, self.arguments, named=False)
        except Cancelled:
            self.terminal.say("abandoned for a newer save", "dim")
            with self.changed:
                self.pending.update(dict.fromkeys(solutions))
            return
        except JudgeError as error:
            self.terminal.say(f"judge: {describe(error)}", "red")
        finally:
            self.running = None
        self.terminal.say("watching for saves; Ctrl-C stops", "dim")


def real(path: str | Path) -> Path:
    return Path(composed(os.path.realpath(path)))


def is_litter(path: Path) -> bool:
    return (
        path.name.startswith(".") or path.name.endswith(EDITOR_LITTER) or path.name == "__pycache__"
    )
