"""The launcher's loop: receive a job, fork, guard the child, reply."""

from __future__ import annotations

import os
import resource
import select
import sys
import time

from .channel import receive, send
from .guard import Guard, peak_kb
from .processes import LINUX, adopt_orphans, read_proc
from .script import CPYTHON, Script, in_fresh_interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable
    from typing import Any
else:
    import _signal as signal  # the public module imports enum, which costs milliseconds

WRITE = os.O_WRONLY | os.O_CREAT


def serve(startup_s: float, startup_modules: set[str]) -> Callable[[], None]:
    """Serve until the judge is gone. Returns only in a child, with the script to run."""
    requests, replies, lifeline = map(int, sys.argv[1:4])
    folder = os.getcwd()
    fresh_kb = resident_kb()
    adopt_orphans()
    uncounted_kb = max(0, fresh_kb - forked_kb())
    # A script that imports one of ours must get its own copy, and count as having imported it.
    for name in sys.modules.keys() - startup_modules:
        del sys.modules[name]
    child_ended, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda number, frame: None)
    set_limit(resource.RLIMIT_CORE, 0)
    script = Script()
    try:
        while lifeline not in select.select([requests, lifeline], [], [])[0]:
            job = receive(requests)
            if job["source"] is not None and not CPYTHON:
                job = in_fresh_interpreter(job)
            forks_python = job["source"] is not None
            if forks_python:
                script.load(job)
            sys.stdout.flush()
            started = time.monotonic()
            child = os.fork()
            if not child:
                enter_job(job, (requests, replies, lifeline, child_ended, wake))
                return (lambda: script.run(job)) if forks_python else execute(job["argv"])  # noqa: B023
            uncounted = (startup_s + script.preload_s, uncounted_kb) if forks_python else (0, 0)
            send(replies, Guard(child, job, *uncounted).watch(child_ended, lifeline, started))
    except (EOFError, BrokenPipeError):
        pass
    import shutil

    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def resident_kb() -> int:
    if LINUX:  # where ru_maxrss starts at the judge's size
        return read_proc({os.getpid()})[os.getpid()].memory_kb
    return peak_kb(resource.getrusage(resource.RUSAGE_SELF))


def forked_kb() -> int:
    """A new child looks smaller than its parent: library pages count only once it touches them."""
    child = os.fork()
    if not child:
        os._exit(0)
    return peak_kb(os.wait4(child, 0)[2])


def set_limit(kind: int, amount: int) -> None:
    hard = resource.getrlimit(kind)[1]
    if hard != resource.RLIM_INFINITY:
        amount = min(amount, hard)
    resource.setrlimit(kind, (amount, amount))


def enter_job(job: dict[str, Any], launcher_pipes: tuple[int, ...]) -> None:
    """In the child: take a session, descriptors, limits and the scratch directory."""
    os.setsid()
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for pipe in launcher_pipes:
        os.close(pipe)
    for target, flags in enumerate((os.O_RDONLY, WRITE, WRITE)):
        # Without O_NONBLOCK, opening a named pipe would wait for its other end.
        opened = os.open(job["streams"][target], flags | os.O_NONBLOCK, 0o600)
        os.set_blocking(opened, True)
        os.dup2(opened, target)
        os.close(opened)
    os.symlink(str(os.getpid()), "io/pid")  # tells the judge what to kill should we die
    os.chdir(job["cwd"])
    set_limit(resource.RLIMIT_FSIZE, job["file_bytes"])
    set_limit(resource.RLIMIT_CPU, int(job["cpu_s"]) + 3)  # a backstop: it counts whole seconds


def execute(argv: list[bytes]) -> Any:
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and exec keeps that
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execv(argv[0], argv)
    except OSError as error:
        os.write(2, b"cannot start %s: %s\n" % (argv[0], os.strerror(error.errno or 0).encode()))
    os._exit(127)
