"""Starts a job's first process, in a session of its own.

The launcher takes on the job's streams, directory and file size limit itself, for the process to
inherit. That is cheaper than doing it after a fork, where each page touched must first be copied.
"""

from __future__ import annotations

import os
import resource

from .processes import LINUX, adopt_orphans, first_child_after
from .shutdown import CPYTHON

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import Any, NoReturn
else:
    import _signal as signal  # the public module imports enum, which costs milliseconds

STREAM_FLAGS = (os.O_RDONLY, os.O_WRONLY | os.O_CREAT, os.O_WRONLY | os.O_CREAT)
IGNORED_BY_PYTHON = (signal.SIGPIPE, signal.SIGXFSZ)  # and exec would keep that


def wake_only(number: int, frame: Any) -> None:
    """A signal is written to the wake-up pipe only if it has a handler."""


def find_setsid() -> str:
    folders = ["/usr/bin", *os.environ.get("PATH", "").split(":")]
    paths = (f"{folder}/setsid" for folder in folders if folder.startswith("/"))
    return next((path for path in paths if os.access(path, os.X_OK)), "")


class Starter:
    def __init__(self, pipes: tuple[int, ...]) -> None:
        self.setsid = find_setsid() if adopt_orphans() and CPYTHON else ""
        self.child_ended, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, wake_only)
        self.log = os.dup(2)
        self.private = (*pipes, self.child_ended, wake, self.log)
        for descriptor in self.private:
            os.set_inheritable(descriptor, False)
        self.environment = dict(os.environb)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    def start(self, job: dict[str, Any]) -> int:
        """The id of the process. For a script, this also returns in that process, with 0."""
        for target, flags in enumerate(STREAM_FLAGS):
            # Without O_NONBLOCK, opening a named pipe would wait for its other end.
            opened = os.open(job["streams"][target], flags | os.O_NONBLOCK, 0o600)
            os.set_blocking(opened, True)
            os.dup2(opened, target)
            os.close(opened)
        os.chdir(job["cwd"])
        resource.setrlimit(resource.RLIMIT_FSIZE, job["file_bytes"])
        child = self.spawn(job) if self.setsid and job["source"] is None else self.fork(job)
        if child:
            for target in range(3):
                os.dup2(self.log, target)
        return child

    def fork(self, job: dict[str, Any]) -> int:
        if child := os.fork():
            return child
        os.setsid()
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for descriptor in self.private:
            os.close(descriptor)
        resource.setrlimit(resource.RLIMIT_CPU, job["cpu_backstop_s"])
        if not LINUX:  # tells the judge what to kill should we die
            os.symlink(str(os.getpid()), job["pid_link"])
        return execute(job["argv"]) if job["source"] is None else 0

    def spawn(self, job: dict[str, Any]) -> int:
        """Peak memory starts at the parent's size, so a command needs a smaller parent than us.

        As a group leader, setsid(1) forks, leaves the command to its child and exits; we adopt
        that child, which was born before any process that the command starts.
        """
        argv = [self.setsid, *job["argv"]]
        child = os.posix_spawn(
            self.setsid, argv, self.environment, setpgroup=0, setsigdef=IGNORED_BY_PYTHON
        )
        os.waitpid(child, 0)
        child = first_child_after(child)
        resource.prlimit(child, resource.RLIMIT_CPU, job["cpu_backstop_s"])
        return child


def execute(argv: list[bytes]) -> NoReturn:
    for number in IGNORED_BY_PYTHON:
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execv(argv[0], argv)
    except OSError as error:
        os.write(2, b"cannot start %s: %s\n" % (argv[0], os.strerror(error.errno or 0).encode()))
    os._exit(127)
