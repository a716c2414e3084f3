"""Runs one input with the terminal attached: no limits, and all output as it comes."""

import math
import os
import pty
import select
import signal
import subprocess
import sys
import tty
from contextlib import suppress
from typing import Any

from judge.judging.styles import Contestant, attempt, grade_result
from judge.languages.base import StopAt
from judge.model import MB, Case, Grade, Verdict
from judge.process.job import Job, JobFile, Limits, Run
from judge.process.scratch import Scratch, read

NO_LIMITS = Limits(math.inf, math.inf)
KEPT_BYTES = 256 * MB


def debug(contestant: Contestant, case: Case, stop_at: StopAt) -> tuple[Grade, bytes]:
    """The grade, and in function style the value that was returned."""
    program, scratch = contestant.program, Scratch()
    # Unlike pdb, gdb and lldb take over all the standard streams.
    is_debugger = stop_at is not StopAt.BREAKPOINTS and not program.script
    rename = os.fsencode(program.folder / program.file_name), os.fsencode(program.path)
    stdin = "" if contestant.interactor else f"{scratch.io}/stdin"

    def at_terminal(job: Job) -> Run:
        scratch.reset({"stdin": job.stdin, **job.files})
        call = tuple(f"{scratch.io}/{word}" for word in job.argv if isinstance(word, JobFile))
        with open(find_keyboard(), "rb") as keyboard, open(f"{scratch.io}/stdin", "rb") as given:
            run = run_attached(
                program.debug_command(stop_at, call, stdin, keyboard.fileno()),
                None if is_debugger else rename,
                stdin=given if stdin and not is_debugger else keyboard,
                pass_fds=[keyboard.fileno()],
                cwd=scratch.cwd,
                env={**program.pool.env, "TMPDIR": scratch.cwd},
            )
        if run.exit_code in (130, -signal.SIGINT):
            raise KeyboardInterrupt
        result = read(f"{scratch.io}/{job.result}", KEPT_BYTES)[0] if job.result else None
        return run._replace(result=result)

    with scratch.directory:
        program.check_syntax()
        # The user takes the interactor's part.
        made = attempt(contestant._replace(interactor=None), case, NO_LIMITS, at_terminal)
    if contestant.interactor or (is_debugger and not made.result):
        return Grade(Verdict.NA, "the output was not compared"), b""
    returned = made.result.strip() if program.is_called and not made.grade else b""
    return made.grade or grade_result(contestant, case, made.result), returned


def find_keyboard() -> int:
    """Standard input may have held the case, and then a debugger needs the terminal itself."""
    if not sys.stdin.isatty():
        with suppress(OSError):
            return os.open("/dev/tty", os.O_RDWR)
    return os.dup(sys.stdin.fileno())


def run_attached(argv: tuple[str, ...], rename: tuple[bytes, bytes] | None, **options: Any) -> Run:
    """Output passes through pseudo-terminals, so that the program flushes every line.

    Without a rename for the source's copy, the program has our own streams instead.
    """
    ours, theirs = zip(*(pty.openpty() for _ in range(2)), strict=True)
    kept = {end: bytearray() for end in ours}
    # Ctrl-C is for the program or its debugger.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    process = None
    try:
        for end in theirs:
            tty.setraw(end)
        stdout, stderr = theirs if rename else (None, None)
        process = subprocess.Popen(argv, stdout=stdout, stderr=stderr, **options)
        streams = dict(zip(ours, (sys.stdout.buffer, sys.stderr.buffer), strict=True))
        while (ready := select.select(ours, [], [], 0.02)[0]) or process.poll() is None:
            for end in ready[:1]:  # output first, so that a crash is shown after it
                data = os.read(end, 2**16)
                kept[end] += data if len(kept[end]) < KEPT_BYTES else b""
                streams[end].write(data.replace(*rename) if rename else data)
                streams[end].flush()
        return Run(process.returncode, stdout=bytes(kept[ours[0]]), stderr=bytes(kept[ours[1]]))
    finally:
        if process:
            process.kill()
            process.wait()
        signal.signal(signal.SIGINT, before)
        for end in (*ours, *theirs):
            os.close(end)
