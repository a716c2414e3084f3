"""The report of a run: a table for each solution, and a summary."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from judge.find.text import composed
from judge.model import CaseResult, Grade, SolutionResult, Usage, Verdict
from judge.phrases import count
from judge.show.terminal import Terminal, badge, cut, line, visible

MAX_PASSING_ROWS = 10
MAX_FAILING_ROWS = 5
MAX_LISTED_SOLUTIONS = 6  # with more than these, passing cases always collapse


class Report:
    def __init__(self, terminal: Terminal, arguments: Namespace, solutions: int = 1) -> None:
        self.terminal = terminal
        self.arguments = arguments
        self.verbose = arguments.verbose
        self.max_passing_rows = MAX_PASSING_ROWS if solutions <= MAX_LISTED_SOLUTIONS else 1
        self.width = terminal.width

    def solution(self, result: SolutionResult) -> None:
        self.terminal.show(*self.solution_lines(result))

    def solution_lines(self, result: SolutionResult) -> Iterator[Text]:
        path = (str(result.solution.path), "bold")
        if result.skipped:
            yield line(("skipped ", "dim"), path, (f": {result.skipped}", "dim"))
            return
        if result.fault:
            yield line(badge(result.grade.verdict), path)
        else:
            limits = f"  limits {result.time_limit:g} s, {result.memory_limit:g} MB"
            yield line(badge(result.grade.verdict), path, (limits, "dim"))
            yield from self.table(result)
        if self.verbose or result.grade.verdict is not Verdict.AC:
            from judge.show.details import details

            yield from details(result, self.arguments, self.width)

    def table(self, result: SolutionResult) -> Iterator[Text]:
        rows = list(result.cases)
        passed = [case for case in rows if case.grade.verdict is Verdict.AC]
        others = [case for case in rows if case.grade.verdict is not Verdict.AC]
        hidden = [] if self.verbose else others[MAX_FAILING_ROWS:]
        if not self.verbose and (hidden or len(passed) > (3 if others else self.max_passing_rows)):
            rows = others[:MAX_FAILING_ROWS]
            if passed:
                worst = Usage(*map(max, zip(*(case.usage for case in passed), strict=True)))
                name = f"{count(len(passed), 'case')}, at most"
                rows.insert(0, CaseResult(name, Grade(Verdict.AC), worst))
        names = [cut(visible(composed(case.name)), self.width - 36) for case in rows]
        name_width = max(map(cell_len, names))
        for name, (_, grade, usage) in zip(names, rows, strict=True):
            share = usage.cpu_s / result.time_limit
            cost = f"{usage.cpu_s * 1000:6.0f} ms {share:4.0%} {usage.memory_kb / 1024:6.1f} MB"
            cost = cost if usage.memory_kb else ""
            text = f"{set_cell_size(name, name_width)} {cost}"
            room = self.width - cell_len(text) - 8
            note = f"  {cut(visible(grade.message), room)}" if grade.message and room > 15 else ""
            yield line("  ", badge(grade.verdict), text, (note, "dim"))
        if hidden:
            more = f"  … and {len(hidden):,} more ({tally(hidden)}); -v shows them all"
            yield line((more, "dim"))

    def summary(self, results: Sequence[SolutionResult], seconds: float) -> None:
        judged = [result for result in results if not result.skipped]
        accepted = sum(result.grade.verdict is Verdict.AC for result in judged)
        cases = [case for result in judged for case in result.cases]
        verdict = f"{accepted:,} of {count(len(judged), 'solution')} accepted"
        rest = f" · {count(len(cases), 'case')}" + (f" ({tally(cases)})" if cases else "")
        if skipped := len(results) - len(judged):
            rest += f" · {skipped:,} skipped"
        style = "bold green" if judged and accepted == len(judged) else "bold red"
        self.terminal.show(line((verdict, style), f"{rest} · {seconds:.2f} s"))


def tally(cases: Sequence[CaseResult]) -> str:
    counts = Counter(case.grade.verdict for case in cases)
    return ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict if counts[verdict])
