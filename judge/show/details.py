"""Chooses the verdicts that need explaining, and lays out their explanations."""

from argparse import Namespace
from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from judge.model import CaseResult, Excerpt, Grade, Line, SolutionResult, Verdict
from judge.phrases import CUT, count
from judge.show.invocation import rerun_command
from judge.show.terminal import badge, cut, line, visible

MAX_SHOWN_OUTPUTS = 3  # of cases with no answer
LABEL_WIDTH = 12
MARKS = {"expected": "bold reverse green"}


def details(result: SolutionResult, arguments: Namespace, width: int) -> Iterator[Text]:
    if result.fault:
        yield line("  ", result.fault.message)
        yield from explain(result.fault, "", width)
        yield line()
    elif cases := worth_explaining(result, arguments.verbose):
        for name, grade, _ in cases:
            yield line()
            yield line(
                "  ", badge(grade.verdict), (name, "bold"), grade.message and f": {grade.message}"
            )
            rerun = rerun_command(arguments, result.solution, name) if grade.verdict.failed else ""
            yield from explain(grade, rerun, width)
        yield line()


def worth_explaining(result: SolutionResult, verbose: bool) -> list[CaseResult]:
    cases = result.cases
    if verbose:
        return [case for case in cases if case.grade.verdict.failed or case.grade.excerpts]
    unanswered = [case for case in cases if case.grade.verdict is Verdict.NA]
    overall = result.grade  # a search of all the cases
    if not overall.verdict.failed:
        return unanswered[:MAX_SHOWN_OUTPUTS]
    first = next(case for case in cases if case.grade.verdict.failed)
    deciding = next(case for case in cases if case.grade is overall)
    return [first, *([] if deciding is first else [deciding]), *unanswered[:1]]


def labelled(label: str, *parts: str | tuple[str, str]) -> Text:
    return line((f"  {label}".ljust(LABEL_WIDTH - 1) + " ", "dim"), *parts)


def explain(grade: Grade, rerun: str, width: int) -> Iterator[Text]:
    for excerpt in grade.excerpts:
        yield from excerpt_lines(excerpt, width - LABEL_WIDTH)
    if grade.hint:
        yield labelled("hint", (grade.hint, "yellow"))
    if rerun:
        yield labelled("rerun", rerun)


def excerpt_lines(excerpt: Excerpt, width: int) -> Iterator[Text]:
    digits = max((len(str(row.number)) for row in excerpt.lines if row.number), default=0)
    rows: list[list[str | tuple[str, str]]] = []
    if excerpt.cut_above:
        rows.append([(f"{CUT} {count(excerpt.cut_above, 'line')} above", "dim")])
    for row in excerpt.lines:
        gutter = f"{row.number:>{digits}} {'>' if row.marked else '│'} " if row.number else ""
        before, marked, after = fit(row, width - len(gutter))
        rows.append(
            [(gutter, "dim"), before, (marked, MARKS.get(excerpt.title, "bold reverse red")), after]
        )
    if excerpt.cut_below:
        rows.append([(f"{CUT} {count(excerpt.cut_below, 'more line')}", "dim")])
    if not rows:
        rows.append([("(empty)", "dim")])
    for index, parts in enumerate(rows):
        yield labelled("" if index else excerpt.title, *parts)


def fit(row: Line, width: int) -> tuple[str, str, str]:
    """Cut a line to the width, keeping the marked part in view."""
    marked = visible(row.marked) if row.marked.strip(" ") else "·" * len(row.marked)
    before, after = visible(row.before), visible(row.after)
    if not marked:
        return cut(before, width), "", ""
    marked = cut(marked, max(width * 2 // 3, width - cell_len(before + after)))
    spare = width - cell_len(marked)
    before = cut(before[::-1], max(spare // 2, spare - cell_len(after)))[::-1]
    return before, marked, cut(after, spare - cell_len(before))
