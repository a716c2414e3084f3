"""The one place where a verdict is decided. Pure: it runs nothing and reads no file."""

import signal
from collections.abc import Callable

from judge.build.program import Program
from judge.model import MB, Grade, Verdict
from judge.run.job import Limits, Run

SIGNAL_CAUSES = {
    "SIGSEGV": "segmentation fault: a bad pointer or index, or endless recursion",
    "SIGFPE": "arithmetic error, such as division by zero",
    "SIGABRT": "aborted",
}


def decide(program: Program, run: Run, limits: Limits, compare: Callable[[], Grade]) -> Grade:
    """A broken limit outranks RE, which outranks the comparison."""
    if run.memory_kb > limits.memory_mb * 1024:
        used = f"{'stopped at' if run.stopped else 'used'} {run.memory_kb / 1024:.0f} MB"
        return Grade(Verdict.MLE, f"{used}; the limit is {limits.memory_mb:g} MB")
    if run.stopped == "output":
        stream = "standard error" if len(run.stderr) > len(run.stdout) else "output"
        return Grade(
            Verdict.OLE, f"too much {stream}; the limit is {limits.output_bytes / MB:g} MB"
        )
    if run.stopped == "time" or run.cpu_s > limits.cpu_s:
        used = f"{'stopped after' if run.stopped else 'used'} {run.cpu_s:.2f} s of CPU"
        return Grade(Verdict.TLE, f"{used}; the limit is {limits.cpu_s:g} s")
    if run.stopped == "idle":
        idle = f"idle: stopped after {run.wall_s:.1f} s, with only {run.cpu_s:.2f} s of CPU used"
        return Grade(Verdict.TLE, idle, "it slept, or waited for something that never came")
    if run.stopped == "launcher":
        return Grade(Verdict.RE, "it killed or stopped the process that launched it")
    if run.exit_code and program.ran_out_of_memory(run.stderr):
        return Grade(Verdict.MLE, program.crash(run.stderr) or "it ran out of memory")
    if run.exit_code:
        crash, ending = program.crash(run.stderr), describe_exit(run.exit_code)
        return Grade(Verdict.RE, f"{crash} ({ending})" if crash else ending)
    return compare()


def describe_exit(code: int) -> str:
    if code >= 0:
        return f"exit code {code}"
    name = {number.value: number.name for number in signal.Signals}.get(-code, f"signal {-code}")
    return (
        f"killed by {name}, {SIGNAL_CAUSES[name]}" if name in SIGNAL_CAUSES else f"killed by {name}"
    )


def decide_dialogue(own: Grade, interactors: Grade, interactor_ended_first: bool) -> Grade:
    """The solution's own failure stands, unless the interactor's leaving caused it."""
    if own.verdict is Verdict.AC:
        return interactors
    if interactor_ended_first and interactors.verdict.failed:
        if own.verdict is Verdict.RE or interactors.verdict is Verdict.JE:
            return interactors
        return own._replace(hint=f"the interactor had already rejected it: {interactors.message}")
    if own.message.startswith("idle"):
        return own._replace(hint="flush after each line: print(..., flush=True), or endl in C++")
    return own
