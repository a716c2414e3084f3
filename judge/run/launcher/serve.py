"""The launcher's loop: receive a job, start it, guard it, reply."""

from __future__ import annotations

import os
import resource
import sys
import time

from .channel import Cancelled, Waiter, receive, send
from .guard import Guard, peak_kb
from .processes import LINUX, read_proc
from .script import Script, in_fresh_interpreter
from .shutdown import CPYTHON
from .start import Starter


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
    script = Script()
    sys.stdout.flush()  # what a start-up hook printed is not the job's
    next_job, child_ended = Waiter(requests, lifeline), Waiter(starter.child_ended, lifeline)
    child = -1
    try:
        while next_job.wait():
            if changed := receive(requests):
                job, uncounted = changed, (0.0, 0)
                if job["source"] is not None and not CPYTHON:
                    job = in_fresh_interpreter(job, folder)
                if job["source"] is not None:
                    script.load(job)
                    uncounted = startup_s + script.preload_s, uncounted_kb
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
        script.run(job)
    remove(folder)
    os._exit(0)


def remove(folder: str) -> None:
    import shutil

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
