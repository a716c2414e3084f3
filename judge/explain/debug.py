"""Runs one input with the terminal attached: no limits, and all output as it comes."""

import math
import os
import pty
import select
import signal
import subprocess
import sys
import tempfile
import tty
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from judge.judging.styles import Contestant, call_job, grade_result, nothing_returned
from judge.judging.verdict import failure_of
from judge.languages.base import StopAt
from judge.languages.calls import read_reply
from judge.model import MB, Case, Grade, Verdict
from judge.process.job import Limits, Run

NO_LIMITS = Limits(math.inf, math.inf)
KEPT_BYTES = 256 * MB


def debug(contestant: Contestant, case: Case, stop_at: StopAt) -> tuple[Grade, bytes]:
    """The grade, and in function style the value that was returned."""
    program = contestant.program
    program.check_syntax()
    # Unlike pdb, gdb and lldb take over all the standard streams.
    is_debugger = stop_at is not StopAt.BREAKPOINTS and not program.script
    with tempfile.TemporaryDirectory(prefix="judge-") as scratch, ExitStack() as stack:
        cwd, stdin, arguments, result = (Path(scratch, n) for n in ("cwd", "in", "call", "result"))
        cwd.mkdir()
        stdin.write_bytes(b"" if program.is_called else case.input)
        paths: tuple[str, ...] = ()
        if program.is_called:
            arguments.write_bytes(call_job(program, case, NO_LIMITS).files["arguments"])
            paths = str(arguments), str(result)
        keyboard = stack.enter_context(open(find_keyboard(), "rb")).fileno()
        case_file = "" if contestant.interactor else str(stdin)
        reads_case = case_file and not is_debugger
        copy = program.folder / program.file_name
        run = run_attached(
            program.debug_command(stop_at, paths, case_file, keyboard),
            None if is_debugger else (os.fsencode(copy), os.fsencode(program.path)),
            stdin=stack.enter_context(stdin.open("rb")) if reads_case else keyboard,
            pass_fds=[keyboard],
            cwd=cwd,
            env={**program.pool.env, "TMPDIR": str(cwd)},
        )
        reply = read_reply(result.read_bytes()) if result.exists() else None
    if run.exit_code in (130, -signal.SIGINT):
        raise KeyboardInterrupt
    if contestant.interactor or (is_debugger and not reply):
        return Grade(Verdict.NA, "the output was not compared"), b""
    failure = failure_of(program, run, NO_LIMITS)
    if program.is_called:
        failure = failure or nothing_returned(reply, case)
    returned = reply.body if reply and not failure else b""
    output = returned + b"\n" if reply else run.stdout
    return failure or grade_result(contestant, case, output), returned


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
