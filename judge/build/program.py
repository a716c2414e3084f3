"""A built program, and how to run it and read its errors."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from judge.build.languages import Language
from judge.model import Settings
from judge.run.job import Job, Limits, Script

KEPT_STDERR_BYTES = 2**17
COMPILER_LIMITS = Limits(cpu_s=30, memory_mb=4096, output_bytes=2**29, idle_s=30)


class Program(NamedTuple):
    path: Path
    language: Language
    argv: tuple[str, ...] = ()
    script: Script | None = None
    alias: str = ""  # the name that the source was compiled or run under

    def job(self, limits: Limits, *arguments: str, **fields: Any) -> Job:
        return Job((*self.argv, *arguments), limits, self.script, **fields)

    def readable(self, stderr: bytes) -> str:
        """Error output with the user's own file in place of our copy, and our frames left out."""
        if len(stderr) > KEPT_STDERR_BYTES:
            half = KEPT_STDERR_BYTES // 2
            stderr = stderr[:half] + "\n…\n".encode() + stderr[-half:]
        text = stderr.decode(errors="backslashreplace")
        if text and self.alias:
            folder, name = os.path.split(self.alias)
            # Debug information names the folder it was built in, a sibling of the one it runs in.
            sibling = re.escape(os.path.dirname(folder)) + "/[^/\n]+/"
            copy = rf"(?<![\w/])(?:{sibling}|\./)?{re.escape(name)}"
            text = re.sub(copy, lambda _: str(self.path), text)
        noise = re.compile(self.language.noise)
        return "".join(f"{line}\n" for line in text.splitlines() if not noise.match(line))

    def crash(self, stderr: bytes) -> str:
        """The summary of the uncaught error that ended it, if one did."""
        tail = stderr[-KEPT_STDERR_BYTES:].decode(errors="backslashreplace")
        match = re.search(self.language.crash, tail)
        return (match[1] or "an uncaught exception")[:200] if match else ""

    def ran_out_of_memory(self, stderr: bytes) -> bool:
        return bool(re.search(self.language.out_of_memory.encode(), stderr[-KEPT_STDERR_BYTES:]))


class Contestant(NamedTuple):
    """A solution that is ready to be judged. Its settings hold the limits in force."""

    program: Program
    settings: Settings
    checker: Program | None = None
    interactor: Program | None = None
