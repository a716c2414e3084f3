"""Rows for cases and for solutions, as they stand and while they run."""

import time
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.table import Column, Table

from judge.runner.model import CaseResult, Grade, SolutionResult, Usage, Verdict
from judge.runner.phrases import CUT, count, place_in
from judge.runner.problem.text import composed
from judge.runner.report.terminal import badge, clipped, styled, unbroken
from judge.runner.session import CaseEnded, Sheet

MAX_PASSING_ROWS = 10
MAX_FAILING_ROWS = 5
MAX_LIVE_ROWS = 8
FIGURES_WIDTH = 36  # of a case's row without its name
BAR_WIDTH = 12


def solution_table(
    result: SolutionResult, width: int, verbose: bool, detailed: Collection[str]
) -> Iterator[RenderableType]:
    """The messages of the cases that are detailed below are left out."""
    path = str(result.solution.path), "bold"
    if result.skipped:
        yield styled(("skipped ", "dim"), path, (f": {result.skipped}", "dim"))
        return
    yield styled(
        badge(result.grade.verdict), path, ("" if result.fault else limits_of(result), "dim")
    )
    rows = list(result.cases)
    passed = [case for case in rows if case.grade.verdict is Verdict.AC]
    others = [case for case in rows if case.grade.verdict is not Verdict.AC]
    hidden = [] if verbose else others[MAX_FAILING_ROWS:]
    if not verbose and (hidden or len(passed) > MAX_PASSING_ROWS):
        rows = [*([collapsed(passed)] if passed else []), *others[:MAX_FAILING_ROWS]]
    if rows:
        yield case_table(rows, result.time_limit, width, detailed)
    if hidden:
        more = tally(case.grade.verdict for case in hidden)
        yield styled((f"  {CUT} and {len(hidden):,} more ({more}); -v shows them all", "dim"))
    if result.not_run:
        yield styled(
            (f"  {count(result.not_run, 'case')} not run after the TLE; -v runs them all", "dim")
        )


def limits_of(result: SolutionResult) -> str:
    runtime = f" + {result.runtime_mb} MB for the runtime" if result.runtime_mb else ""
    checker = f"; judged by {result.checker}" if result.checker else ""
    return f"  limits {result.time_limit:g} s, {result.memory_limit:g} MB{runtime}{checker}"


def case_table(
    cases: Sequence[CaseResult], limit_s: float, width: int, detailed: Collection[str] = ()
) -> Table:
    names = [clipped(composed(case.name)) for case in cases]
    name_width = min(max(4, *(name.cell_len for name in names)), width - FIGURES_WIDTH)
    room = width - FIGURES_WIDTH - name_width
    table = Table(
        Column("", width=6),
        Column("case", width=name_width),
        *(Column(title, width=10, justify="right") for title in ("time", "of limit", "memory")),
        *([Column("", width=room)] if room > 15 else []),
        box=None,
        padding=0,
        header_style="dim",
    )
    for name, (case, grade, usage) in zip(names, cases, strict=True):
        memory_mb = usage.memory_kb / 1024
        figures = (
            f"{usage.cpu_s * 1000:.0f} ms",
            f"{usage.cpu_s / limit_s:.0%}",
            f"{memory_mb:.1f} MB" if memory_mb < 10_000 else f"{memory_mb:.0f} MB",
        )
        note = "" if case in detailed else reason_within(grade, room - 2)
        cells = (
            styled("  ", badge(grade.verdict)),
            name,
            *(figures if usage.memory_kb else [""] * 3),
        )
        table.add_row(*cells, *([clipped((f"  {note}", "dim"))] if room > 15 else []))
    return table


def reason_within(grade: Grade, room: int) -> str:
    """The start of a sentence is of some use, but half of a difference is of none."""
    return "" if grade.difference and styled(grade.reason).cell_len > room else grade.reason


def collapsed(passed: list[CaseResult]) -> CaseResult:
    """One row for many passing cases, with the most that any of them used."""
    usages = [case.usage for case in passed]
    most = Usage(max(u.cpu_s for u in usages), memory_kb=max(u.memory_kb for u in usages))
    return CaseResult(f"{count(len(passed), 'case')}, at most", Grade(Verdict.AC), most)


def tally(verdicts: Iterable[Verdict]) -> str:
    counts = Counter(verdicts)
    return ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict if counts[verdict])


def failure_lines(results: Sequence[SolutionResult], width: int) -> Iterator[RenderableType]:
    """One for each solution. Only the reason is ever cut."""
    paths = [styled((place_in(each.solution.path, each.grade.line), "bold")) for each in results]
    path_width = min(max((path.cell_len for path in paths), default=0), width // 2)
    for result, path in zip(results, paths, strict=True):
        grade = result.grade
        case = next((case.name for case in result.cases if case.grade is grade), "")
        path.pad_right(max(0, path_width - path.cell_len) + 2)
        line = unbroken(badge(grade.verdict)) + path + styled(case)
        least = line.cell_len + 1
        is_alone = len(results) == 1  # then it may be all that is seen of the failure
        if reason := grade.reason if is_alone else reason_within(grade, width - line.cell_len - 2):
            line += styled(case and ": ", (reason, "dim"))
        line.truncate(max(width, least), overflow="ellipsis")
        yield line


def in_progress(
    sheets: Sequence[Sheet], ended: Sequence[CaseEnded], width: int
) -> Iterator[RenderableType]:
    """The solutions with a case that runs: their latest rows, and each such case's time so far."""
    from rich.progress_bar import ProgressBar  # which only a terminal needs

    now = time.monotonic()
    for sheet in sheets:
        if not (running := list(sheet.running.items())):
            continue
        limit_s = sheet.result.time_limit
        yield clipped(
            "    ", (str(sheet.result.solution.path), "bold"), (limits_of(sheet.result), "dim")
        )
        if rows := [event.result for event in ended if event.sheet is sheet and event.result]:
            yield case_table(rows[-MAX_LIVE_ROWS:], limit_s, width)
        grid = Table.grid(
            Column(width=5), Column(max_width=width - FIGURES_WIDTH), padding=(0, 1), pad_edge=False
        )
        for name, since in running:
            bar = ProgressBar(limit_s, now - since, BAR_WIDTH, finished_style="red")
            grid.add_row(
                f"  {CUT}", clipped(composed(name)), f"{now - since:.1f} s of {limit_s:g} s", bar
            )
        yield grid
