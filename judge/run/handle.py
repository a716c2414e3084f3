"""The judge's end of one launcher: its process, and the requests and replies on its pipes."""

import os
import resource
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from judge.run.environment import soft_limit
from judge.run.job import Job, JobFile, LaunchError, Run
from judge.run.launcher.channel import Waiter, receive, send
from judge.run.scratch import Scratch, read

BOOTSTRAP = """\
import sys, time
startup = time.process_time(), set(sys.modules)
path = [folder for folder in sys.path if folder]
sys.path[:] = [sys.argv[4], *path]
from launcher.serve import serve
sys.path[:] = path
serve(*startup)
"""
STDERR_BYTES = 64 * 2**20


class Launcher:
    def __init__(self, interpreter: Sequence[str], env: Mapping[str, str], lifeline: int) -> None:
        self.scratch = Scratch()
        self.interpreter = interpreter[0]
        self.last_job: Job | None = None
        their_requests, self.requests = os.pipe()
        self.replies, their_replies = os.pipe()
        self.reply = Waiter(self.replies, lifeline)
        pipes = (their_requests, their_replies, lifeline)
        folders = os.path.dirname(__file__), self.scratch.root
        try:
            with open(f"{self.scratch.root}/log", "wb") as log:
                self.process = subprocess.Popen(
                    [*interpreter, "-c", BOOTSTRAP, *map(str, pipes), *folders],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    cwd=self.scratch.root,
                    env={**env, "TMPDIR": self.scratch.cwd},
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
        io = self.scratch.io
        self.scratch.reset({"stdin": job.stdin, **job.files})
        if job.script and job.script.alone:
            self.scratch.hold_alone(os.path.basename(job.script.filename), job.script.source)
        size_limits = {f"{io}/stderr": max(STDERR_BYTES, job.limits.output_bytes)}
        for name in filter(None, ("stdout", job.result)):
            size_limits[f"{io}/{name}"] = job.limits.output_bytes
        # Most jobs differ from the last only in their files, and then None says "again".
        previous, self.last_job = self.last_job, job._replace(stdin=b"", files={})
        run = self.exchange(None if self.last_job == previous else self.request(job, size_limits))
        kept = []
        for path, limit in size_limits.items():
            content, flooded = read(path, limit)
            kept.append(content)
            if flooded and run.stopped != "memory":
                run = run._replace(stopped="output")
        result = kept[2] if job.result else None
        return run._replace(stderr=kept[0] or b"", stdout=kept[1] or b"", result=result)

    def request(self, job: Job, size_limits: Mapping[str, int]) -> dict[str, Any]:
        io = self.scratch.io
        argv = [f"{io}/{word}" if isinstance(word, JobFile) else word for word in job.argv]
        streams = (*(job.pipes or (f"{io}/stdin", f"{io}/stdout")), f"{io}/stderr")
        backstop_s, _ = soft_limit(resource.RLIMIT_CPU, int(job.limits.cpu_s) + 3)
        request: dict[str, Any] = {
            "source": None,
            "streams": [os.fsencode(path) for path in streams],
            "cwd": os.fsencode(job.cwd or self.scratch.cwd),
            "pid_link": os.fsencode(f"{io}/pid"),
            "cpu_s": job.limits.cpu_s,
            "idle_s": job.limits.idle_s or 5 * job.limits.cpu_s + 2,
            "memory_kb": job.limits.memory_mb * 1024,
            "size_limits": [(os.fsencode(path), size) for path, size in size_limits.items()],
            "file_bytes": soft_limit(resource.RLIMIT_FSIZE, max(size_limits.values()) + 1),
            "cpu_backstop_s": (backstop_s, backstop_s),  # as the hard limit, it cannot be ignored
        }
        if script := job.script:
            copy = f"{self.scratch.program}/{os.path.basename(script.filename)}"
            argv.insert(0, copy if script.alone else script.filename)
            request.update(
                script._asdict(),
                filename=os.fsencode(script.filename),
                driver=os.fsencode(script.driver),
            )
        return {**request, "argv": [os.fsencode(word) for word in argv]}

    def exchange(self, request: Mapping[str, Any] | None) -> Run:
        with suppress(EOFError, BrokenPipeError):
            send(self.requests, request)
            while not (replied := self.reply.wait(0.5)) and not self.is_suspended():
                pass
            if replied:
                if isinstance(reply := receive(self.replies), str):
                    raise LaunchError(f"cannot start a process: {reply}")
                return Run(*reply)
        if not os.path.exists(f"{self.scratch.io}/stderr"):  # the launcher opens it for the job
            log = read(f"{self.scratch.root}/log", 0)[0] or b"it is no Python 3.8 or later"
            raise LaunchError(f"cannot run {self.interpreter}: {log.decode(errors='replace')}")
        return Run(-signal.SIGKILL, "launcher", 0, 0, 0)

    def is_suspended(self) -> bool:
        """A solution can stop its launcher as well as kill it."""
        return os.waitpid(self.process.pid, os.WNOHANG | os.WUNTRACED)[0] != 0

    def close(self, mid_job: bool = False) -> None:
        self.process.kill()
        self.process.wait()
        if mid_job:
            from judge.run.strays import kill_strays

            kill_strays(self.scratch)
        self.release()

    def release(self) -> None:
        os.close(self.requests)
        os.close(self.replies)
        self.scratch.directory.cleanup()
