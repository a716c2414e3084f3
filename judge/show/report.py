"""The report of a run: a table for each solution, its failures in detail, and a summary."""

import glob
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from judge.model import (
    Case,
    CaseResult,
    Excerpt,
    Finding,
    Grade,
    Line,
    Solution,
    SolutionResult,
    Usage,
    Verdict,
)
from judge.phrases import CUT, count
from judge.problem.text import composed
from judge.show.terminal import Part, Row, Terminal, badge, command, cut, padded, visible, width_of

MAX_PASSING_ROWS = 10
MAX_FAILING_ROWS = 5
MAX_SHOWN_OUTPUTS = 3  # of cases with no answer
MAX_LISTED_SOLUTIONS = 6  # with more than these, passing cases always collapse
LABEL_WIDTH = 12
MARKS = {"expected": "bold reverse green"}


class Report(Terminal):
    def __init__(self, verbose: bool, flags: Mapping[str, object], stderr: bool = False) -> None:
        """The flags are those that a command to judge a case again must repeat."""
        super().__init__(stderr)
        self.verbose = verbose
        self.flags = [word for name, value in flags.items() for word in flag_words(name, value)]

    def solution(self, result: SolutionResult, among: int = 1) -> None:
        path = (str(result.solution.path), "bold")
        if result.skipped:
            self.show([("skipped ", "dim"), path, (f": {result.skipped}", "dim")])
        elif result.fault:
            details = self.details(result.solution, "", result.fault)
            heading: Row = [badge(result.fault.verdict), path]
            self.show(heading, ["  ", result.fault.message], *details, [])
        else:
            self.show(*self.judged(result, among))

    def judged(self, result: SolutionResult, among: int) -> Iterator[Row]:
        solution, explained = result.solution, self.worth_explaining(result)
        limits = f"  limits {result.time_limit:g} s, {result.memory_limit:g} MB"
        if result.runtime_mb:
            limits += f" + {result.runtime_mb} MB for the runtime"
        yield [badge(result.grade.verdict), (str(solution.path), "bold"), (limits, "dim")]
        most = MAX_PASSING_ROWS if among <= MAX_LISTED_SOLUTIONS else 1
        yield from self.table(result, most, {case.grade.message for case in explained})
        for case in explained:
            message = case.grade.message and f": {case.grade.message}"
            yield from ([], ["  ", badge(case.grade.verdict), (case.name, "bold"), message])
            yield from self.details(solution, case.name, case.grade)
        yield from [[]] * bool(explained)

    def worth_explaining(self, result: SolutionResult) -> list[CaseResult]:
        cases = result.cases
        if self.verbose:
            return [case for case in cases if case.grade.verdict.failed or case.grade.excerpts]
        unanswered = [case for case in cases if case.grade.verdict is Verdict.NA]
        if not (first := result.first_failure):
            return unanswered[:MAX_SHOWN_OUTPUTS]
        overall = result.grade
        deciding = next(case for case in cases if case.grade is overall)
        return [first, *([] if deciding is first else [deciding]), *unanswered[:1]]

    def table(self, result: SolutionResult, most: int, said_below: set[str]) -> Iterator[Row]:
        rows, width = list(result.cases), self.width
        passed = [case for case in rows if case.grade.verdict is Verdict.AC]
        others = [case for case in rows if case.grade.verdict is not Verdict.AC]
        hidden = [] if self.verbose else others[MAX_FAILING_ROWS:]
        if not self.verbose and (hidden or len(passed) > (3 if others else most)):
            rows = [*filter(None, [collapsed(passed)]), *others[:MAX_FAILING_ROWS]]
        names = [cut(visible(composed(case.name)), width - 36) for case in rows]
        name_width = max(map(width_of, names))
        for name, case in zip(names, rows, strict=True):
            grade, usage = case.grade, case.usage
            share = usage.cpu_s / result.time_limit
            cost = f"{usage.cpu_s * 1000:6.0f} ms {share:4.0%} {usage.memory_kb / 1024:6.1f} MB"
            text = f"{padded(name, name_width)} {cost if usage.memory_kb else ''}"
            room = width - width_of(text) - 8 if grade.checked else width
            has_note = grade.message and grade.message not in said_below and room > 15
            note = f"  {cut(visible(grade.message), room)}" if has_note else ""
            yield ["  ", badge(grade.verdict), text, (note, "dim")]
        if hidden:
            yield [
                (f"  {CUT} and {len(hidden):,} more ({tally(hidden)}); -v shows them all", "dim")
            ]

    def details(self, solution: Solution, case: str, grade: Grade) -> Iterator[Row]:
        rows = list(self.evidence(grade))
        yield from rows
        if case and grade.verdict.failed:
            yield labelled("rerun", command(*self.words_for(solution, case)))
        if any(CUT in part for row in rows for part in map(plain, row)):
            yield labelled("see all", command("debug", *self.words_for(solution, case)))

    def evidence(self, grade: Grade) -> Iterator[Row]:
        for excerpt in grade.excerpts:
            if excerpt.title == "compiler" and excerpt.lines[0].before == grade.message:
                excerpt = excerpt._replace(lines=excerpt.lines[1:])  # it is said just above
            yield from excerpt_rows(excerpt, self.width - LABEL_WIDTH)
        if grade.hint:
            yield labelled("hint", (grade.hint, "yellow"))

    def outcome(self, grade: Grade) -> None:
        self.show([], [badge(grade.verdict), grade.message], *self.evidence(grade))

    def cause(self, result: SolutionResult, among: int = 1) -> None:
        """What was found out about the first failure after it had been shown."""
        failure = result.first_failure
        grade = failure.grade if failure else result.grade
        rows = list(self.findings(result.solution, grade.findings))
        for excerpt in grade.excerpts:
            if excerpt.title == "unflushed":
                rows += excerpt_rows(excerpt, self.width - LABEL_WIDTH)
        if rows and among > 1:
            rows.insert(0, [badge(grade.verdict), (str(result.solution.path), "bold")])
        self.show(*rows, *[[]] * bool(rows))

    def findings(
        self, solution: Solution, findings: Sequence[Finding], label: str = "cause"
    ) -> Iterator[Row]:
        last_line = None
        for finding in findings:
            if finding.line and finding.line != last_line:
                place, last_line = f"{solution.path}:{finding.line}", finding.line
                room = max(20, self.width - LABEL_WIDTH - width_of(place) - 2)
                code = cut(visible(finding.code.expandtabs(1)), room)
                yield labelled("at", (place, "bold"), "  ", code)
            if finding.text:
                yield labelled("hint" if finding.is_cure else label, (finding.text, "yellow"))

    def words_for(self, solution: Solution, case: str) -> list[str]:
        path = f"./{solution.path}" if str(solution.path).startswith("-") else str(solution.path)
        return [path, *(flag_words("case", glob.escape(case)) if case else ()), *self.flags]

    def summary(self, results: Sequence[SolutionResult], seconds: float) -> None:
        judged = [result for result in results if not result.skipped]
        accepted = sum(result.grade.verdict is Verdict.AC for result in judged)
        cases = [case for result in judged for case in result.cases]
        verdict = f"{accepted:,} of {count(len(judged), 'solution')} accepted"
        rest = f" · {count(len(cases), 'case')}" + (f" ({tally(cases)})" if cases else "")
        if skipped := len(results) - len(judged):
            rest += f" · {skipped:,} skipped"
        style = "bold green" if judged and accepted == len(judged) else "bold red"
        self.show([(verdict, style), f"{rest} · {seconds:.2f} s"])


def preview(cases: Sequence[Case], width: int) -> Iterator[Row]:
    """Each case in one row, with its start and its end, so that a misreading is seen."""

    def brief(data: bytes) -> str:
        lines = data.decode().splitlines() or ["(empty)"]
        size = f" ({len(lines):,} lines)" if len(lines) > 3 else ""
        ends = [lines[0], CUT, lines[-1]] if size else lines
        room = max(8, ((width - 10) // 2 - len(size)) // min(len(ends), 2) - 3)
        return " ↵ ".join(cut(visible(line), room) for line in ends) + size

    for case in cases[:MAX_PASSING_ROWS]:
        yield [("read  ", "green"), brief(case.input), (" → ", "dim"), brief(case.answer or b"")]
    if len(cases) > MAX_PASSING_ROWS:
        yield [("read  ", "green"), f"{CUT} and {len(cases) - MAX_PASSING_ROWS:,} more"]


def flag_words(name: str, value: object) -> list[str]:
    flag = f"--{name.replace('_', '-')}"
    if value is True:
        return [flag]
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    return [f"{flag}={text}"] if text.startswith("-") else [flag, text]


def collapsed(passed: list[CaseResult]) -> CaseResult | None:
    """One row for many passing cases, with the most that any of them used."""
    if not passed:
        return None
    usages = [case.usage for case in passed]
    most = Usage(max(u.cpu_s for u in usages), memory_kb=max(u.memory_kb for u in usages))
    unchecked = sum(not case.grade.checked for case in passed)
    note = f"{count(unchecked, 'answer')} not checked" if unchecked else ""
    grade = Grade(Verdict.AC, note, checked=not unchecked)
    return CaseResult(f"{count(len(passed), 'case')}, at most", grade, most)


def tally(cases: Sequence[CaseResult]) -> str:
    counts = Counter(case.grade.verdict for case in cases)
    return ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict if counts[verdict])


def plain(part: Part) -> str:
    return part if isinstance(part, str) else part[0]


def labelled(label: str, *parts: Part) -> Row:
    return [(f"  {label}".ljust(LABEL_WIDTH - 1) + " ", "dim"), *parts]


def excerpt_rows(excerpt: Excerpt, width: int) -> Iterator[Row]:
    digits = max((len(str(line.number)) for line in excerpt.lines if line.number), default=0)
    mark = MARKS.get(excerpt.title, "bold reverse red")
    rows: list[Row] = []
    if excerpt.cut_above:
        rows.append([(f"{CUT} {count(excerpt.cut_above, 'line')} above", "dim")])
    for line in excerpt.lines:
        gutter = f"{line.number:>{digits}} {'>' if line.marked else '│'} " if line.number else ""
        shown = line if excerpt.may_wrap else fit(line, width - len(gutter))
        rows.append([(gutter, "dim"), shown.before, (shown.marked, mark), shown.after])
    if excerpt.cut_below:
        rows.append([(f"{CUT} {count(excerpt.cut_below, 'more line')}", "dim")])
    if not rows:
        rows.append([("(empty)", "dim")])
    for index, row in enumerate(rows):
        yield labelled("" if index else excerpt.title, *row)


def fit(line: Line, width: int) -> Line:
    """Cut a line to the width, keeping the marked part in view."""
    marked = visible(line.marked) if line.marked.strip(" ") else "·" * len(line.marked)
    before, after = visible(line.before), visible(line.after)
    if not marked:
        return Line(cut(before, width))
    marked = cut(marked, max(width * 2 // 3, width - width_of(before + after)))
    spare = width - width_of(marked)
    before = cut(before[::-1], max(spare // 2, spare - width_of(after)))[::-1]
    return Line(before, marked, cut(after, spare - width_of(before)))
