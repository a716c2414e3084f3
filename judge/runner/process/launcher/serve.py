"""The launcher's loop: receive a job, start it in a session of its own, guard it, and reply."""

from __future__ import annotations

import os
import resource
import signal
import sys
import time

from .channel import Cancelled, Waiter, receive, send
from .guard import LINUX, Guard, descendants, peak_kb, read_proc, soft_limit
from .script import CPYTHON, Interpreter, in_fresh_interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

STREAM_FLAGS = (os.O_RDONLY, os.O_WRONLY | os.O_CREAT, os.O_WRONLY | os.O_CREAT)
IGNORED_BY_PYTHON = (signal.SIGPIPE, signal.SIGXFSZ)  # and exec would keep that
PR_SET_CHILD_SUBREAPER = 36
NEARBY_IDS = 64  # asking about each is faster than reading /proc


def serve(startup_s: float, startup_modules: set[str]) -> None:
    """Serve until the judge is gone. In a forked child, run the job's script instead."""
    requests, replies, lifeline = pipes = tuple(map(int, sys.argv[1:4]))
    folder = sys.argv[5]  # never the current one: a wrapper around the interpreter may move
    fresh_kb = resident_kb()
    starter = Starter(pipes)
    uncounted_kb = max(0, fresh_kb - forked_kb())
    # A script that imports one of ours must get its own copy, and count as having imported it.
    for name in sys.modules.keys() - startup_modules:
        del sys.modules[name]
    interpreter = Interpreter()
    sys.stdout.flush()  # what a start-up hook printed is not the job's
    next_job, child_ended = Waiter(requests, lifeline), Waiter(starter.child_ended, lifeline)
    child = -1
    try:
        while next_job.wait():
            job, uncounted = receive(requests), (0.0, 0)
            if job["script"] and (job["env"] or not job["script"]["forks"]):
                job = in_fresh_interpreter(job, folder)
            elif job["script"]:
                interpreter.load(job["script"])
                uncounted = startup_s + interpreter.preload_s, uncounted_kb
            started = time.monotonic()
            try:
                child = starter.start(job)
            except OSError as error:
                send(replies, str(error))
                break
            if not child:
                break
            send(replies, Guard(child, job, *uncounted).watch(child_ended, started))
    except (Cancelled, EOFError, BrokenPipeError):
        pass
    if not child:
        interpreter.run()
    remove(folder)
    os._exit(0)


class Starter:
    """Takes on a job's streams, directory and file size limit, for its first process to inherit.

    That is cheaper than doing it after a fork, where each page touched must first be copied.
    """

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
        if not job["script"] and not os.access(job["argv"][0], os.X_OK):
            raise OSError(f"{os.fsdecode(job['argv'][0])} cannot be executed")
        resource.setrlimit(
            resource.RLIMIT_FSIZE, soft_limit(resource.RLIMIT_FSIZE, job["file_bytes"])
        )
        child = self.spawn(job) if self.setsid and not job["script"] else self.fork(job)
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
        resource.setrlimit(resource.RLIMIT_CPU, cpu_backstop(job))
        if not LINUX:  # tells the judge what to kill should we die
            os.symlink(str(os.getpid()), job["pid_link"])
        return 0 if job["script"] else execute(job["argv"], self.variables(job))

    def spawn(self, job: dict[str, Any]) -> int:
        """Peak memory starts at the parent's size, so a command needs a smaller parent than us.

        As a group leader, setsid(1) forks, leaves the command to its child and exits; we adopt
        that child, which was born before any process that the command starts.
        """
        argv = [self.setsid, *job["argv"]]
        child = os.posix_spawn(
            self.setsid, argv, self.variables(job), setpgroup=0, setsigdef=IGNORED_BY_PYTHON
        )
        os.waitpid(child, 0)
        child = first_child_after(child)
        resource.prlimit(child, resource.RLIMIT_CPU, cpu_backstop(job))
        return child

    def variables(self, job: dict[str, Any]) -> dict[bytes, bytes]:
        return {**self.environment, **job["env"]}


def cpu_backstop(job: dict[str, Any]) -> tuple[int, int]:
    seconds, _ = soft_limit(resource.RLIMIT_CPU, int(job["cpu_s"]) + 3)
    return seconds, seconds  # as the hard limit, it cannot be ignored


def execute(argv: list[bytes], variables: dict[bytes, bytes]) -> NoReturn:
    for number in IGNORED_BY_PYTHON:
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execve(argv[0], argv, variables)
    except OSError as error:
        cause = os.strerror(error.errno or 0).encode()
        os.write(2, b"failed to execute %s: %s\n" % (argv[0], cause))
    os._exit(127)


def wake_only(number: int, frame: Any) -> None:
    """A signal is written to the wake-up pipe only if it has a handler."""


def find_setsid() -> str:
    folders = ["/usr/bin", *os.environ.get("PATH", "").split(":")]
    paths = (f"{folder}/setsid" for folder in folders if folder.startswith("/"))
    return next((path for path in paths if os.access(path, os.X_OK)), "")


def adopt_orphans() -> bool:
    """On Linux, inherit every orphan below us, so that not even a new session escapes."""
    if not LINUX:
        return False
    try:
        import ctypes
    except ImportError:  # a Python built without libffi
        return False
    return not ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def first_child_after(pid: int) -> int:
    """Linux hands out ids in a rising cycle, so this is our eldest child born after pid."""
    for candidate in range(pid + 1, pid + NEARBY_IDS):
        try:
            os.waitid(os.P_PID, candidate, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            continue
        return candidate
    children = [child for child, found in descendants(set()).items() if found.parent == os.getpid()]
    if not children:
        raise ChildProcessError("no more processes can be started")
    return min(children, key=lambda child: (child < pid, child))


def remove(folder: str) -> None:
    import shutil  # only now, because every page that a launcher holds slows its forks

    for above, folders, _ in os.walk(folder):
        for path in (f"{above}/{name}" for name in folders):
            if not os.path.islink(path):
                os.chmod(path, 0o700)  # a job may have taken our permissions away
    shutil.rmtree(folder, ignore_errors=True)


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
