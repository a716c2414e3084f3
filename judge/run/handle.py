"""The judge's end of one launcher: its process, its pipes and its private folder.

cwd/       the scratch directory, empty at the start of every job
program/   the copy of a Python script
io/        the job's standard streams and files
"""

import os
import select
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from judge.run.job import Cancelled, Job, JobFile, LaunchError, Run, Script
from judge.run.launcher.channel import receive, send
from judge.run.launcher.guard import kill

BOOTSTRAP = """\
import sys, time
startup = time.process_time(), set(sys.modules)
path = [folder for folder in sys.path if folder]
sys.path[:] = [sys.argv[4], *path]
from launcher.serve import serve
sys.path[:] = path
serve(*startup)()
"""
STDERR_BYTES = 64 * 2**20
FLOOD_SAMPLE_BYTES = 4096


class Launcher:
    def __init__(self, interpreter: Sequence[str], env: Mapping[str, str], lifeline: int) -> None:
        self.directory = tempfile.TemporaryDirectory(prefix="judge-", ignore_cleanup_errors=True)
        self.folder = os.path.realpath(self.directory.name)
        self.interpreter = interpreter[0]
        self.lifeline = lifeline
        self.copied: tuple[str, bytes] | None = None
        their_requests, self.requests = os.pipe()
        self.replies, their_replies = os.pipe()
        pipes = (their_requests, their_replies, lifeline)
        try:
            with open(f"{self.folder}/log", "wb") as log:
                self.process = subprocess.Popen(
                    [*interpreter, "-c", BOOTSTRAP, *map(str, pipes), os.path.dirname(__file__)],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    cwd=self.folder,
                    env={**env, "TMPDIR": f"{self.folder}/cwd"},
                    pass_fds=pipes,
                    start_new_session=True,  # so that it outlives a kill of the judge's group
                )
        except OSError:
            self.release()
            raise
        finally:
            os.close(their_requests)
            os.close(their_replies)

    def run(self, job: Job) -> Run:
        io = f"{self.folder}/io"
        self.empty("cwd")
        self.empty("io")
        for name, data in {"stdin": job.stdin, **job.files}.items():
            write(f"{io}/{name}", data)
        size_limits = {f"{io}/stderr": max(STDERR_BYTES, job.limits.output_bytes)}
        for name in filter(None, ("stdout", job.result)):
            size_limits[f"{io}/{name}"] = job.limits.output_bytes
        run = self.exchange(self.request(job, size_limits))
        kept = []
        for path, limit in size_limits.items():
            content, flooded = read(path, limit)
            kept.append(content)
            if flooded and run.stopped != "memory":
                run = run._replace(stopped="output")
        result = kept[2] if job.result else None
        return run._replace(stderr=kept[0] or b"", stdout=kept[1] or b"", result=result)

    def request(self, job: Job, size_limits: Mapping[str, int]) -> dict[str, Any]:
        io = f"{self.folder}/io"
        argv = [f"{io}/{word}" if isinstance(word, JobFile) else word for word in job.argv]
        streams = (*(job.pipes or (f"{io}/stdin", f"{io}/stdout")), f"{io}/stderr")
        request: dict[str, Any] = {
            "source": None,
            "streams": [os.fsencode(path) for path in streams],
            "cwd": os.fsencode(job.cwd or "cwd"),
            "cpu_s": job.limits.cpu_s,
            "idle_s": job.limits.idle_s or 5 * job.limits.cpu_s + 2,
            "memory_kb": job.limits.memory_mb * 1024,
            "file_bytes": max(size_limits.values()) + 1,
            "size_limits": [(os.fsencode(path), size) for path, size in size_limits.items()],
        }
        if script := job.script:
            argv.insert(0, self.copy_of(script) if script.alone else script.filename)
            request.update(
                script._asdict(),
                filename=os.fsencode(script.filename),
                driver=os.fsencode(script.driver),
                imports_from=os.fsencode(os.path.dirname(argv[0])),
            )
        return {**request, "argv": [os.fsencode(word) for word in argv]}

    def exchange(self, request: Mapping[str, Any]) -> Run:
        waiting = select.poll()
        for pipe in (self.replies, self.lifeline):
            waiting.register(pipe, select.POLLIN)
        with suppress(EOFError, BrokenPipeError):
            send(self.requests, request)
            while not (ready := dict(waiting.poll(500))) and not self.is_suspended():
                pass
            if self.lifeline in ready:
                raise Cancelled
            if ready:
                return Run(*receive(self.replies))
        if not os.path.lexists(f"{self.folder}/io/pid"):
            log = read(f"{self.folder}/log", 0)[0] or b"it is no Python 3.8 or later"
            raise LaunchError(f"cannot run {self.interpreter}: {log.decode(errors='replace')}")
        return Run(-signal.SIGKILL, "launcher", 0, 0, 0)

    def is_suspended(self) -> bool:
        """A solution can stop its launcher as well as kill it."""
        return os.waitpid(self.process.pid, os.WNOHANG | os.WUNTRACED)[0] != 0

    def copy_of(self, script: Script) -> str:
        name = os.path.basename(script.filename)
        path = f"{self.folder}/program/{name}"
        if self.copied != (name, script.source) or self.listing("program") != [name]:
            self.empty("program")
            write(path, script.source)
            self.copied = (name, script.source)
        return path

    def listing(self, name: str) -> list[str] | None:
        try:
            return os.listdir(f"{self.folder}/{name}")
        except OSError:
            return None

    def empty(self, name: str) -> None:
        path = f"{self.folder}/{name}"
        if (files := self.listing(name)) is not None:
            with suppress(OSError):
                for file in files:
                    os.unlink(f"{path}/{file}")
                return
        if os.path.lexists(path):  # this removal copes with subfolders and missing permissions
            with tempfile.TemporaryDirectory(dir=self.folder) as bin:
                os.rename(path, f"{bin}/{name}")
        os.makedirs(path)

    def close(self, mid_job: bool = False) -> None:
        self.process.kill()
        self.process.wait()
        if mid_job:
            self.kill_job()
        self.release()

    def kill_job(self) -> None:
        """Without the launcher, a job's processes are known by their group and their TMPDIR."""
        with suppress(OSError):
            kill(-int(os.readlink(f"{self.folder}/io/pid")))
        marker = os.fsencode(f"TMPDIR={self.folder}/cwd\0")
        while marked := [pid for pid, env in environments() if marker in env]:
            for pid in marked:
                kill(pid)

    def release(self) -> None:
        os.close(self.requests)
        os.close(self.replies)
        self.directory.cleanup()


def environments() -> list[tuple[int, bytes]]:
    found = []
    for name in filter(str.isdigit, os.listdir("/proc") if os.path.isdir("/proc") else ()):
        with suppress(OSError), open(f"/proc/{name}/environ", "rb") as file:
            found.append((int(name), file.read()))
    return found


def write(path: str, data: bytes) -> None:
    with open(path, "wb") as file:
        file.write(data)


def read(path: str, limit: int) -> tuple[bytes | None, bool]:
    """The file, if there is one, and whether it is over the limit; then only its start."""
    try:
        size = os.stat(path).st_size
        if not size:
            return b"", False
        with open(path, "rb", buffering=0) as file:
            return file.read(FLOOD_SAMPLE_BYTES) if size > limit else file.readall(), size > limit
    except OSError:
        return None, False
