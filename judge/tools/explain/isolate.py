"""For an input that starts with a count of tests: finds the one that is wrong, and runs it alone.

No format is guessed. With the count changed to k, the shortest start of the input that gives the
same first k results ends test k. Nothing is said unless that test and its neighbours confirm it.
"""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from judge.runner.compare import excerpts
from judge.runner.compare.text import compare_text
from judge.runner.model import Finding, Grade, Verdict
from judge.tools.explain.trials import Failure

MAX_TRAILING_LINES = 12  # at the end of a test, that do not change its result
SHOWN_LINES = 12

Lines = tuple[bytes, ...]


class Unclear(Exception):
    """The trials do not agree, or their time is up."""


def lines_of(text: bytes) -> Lines:
    return tuple(line.rstrip() for line in text.splitlines() if line.strip())


def isolate(failure: Failure, output: bytes) -> tuple[Finding, Grade] | None:
    first, *body = failure.case.input.splitlines(keepends=True) or [b""]
    got, wanted = lines_of(output), lines_of(failure.case.answer or b"")
    total = int(first) if re.fullmatch(rb"\s*[0-9]{1,6}\s*", first) else 0
    # Unlike commands, or values to sort, each test has input and a result of its own.
    if not 2 <= total <= min(len(body), len(wanted)) or sorted(got) == sorted(wanted):
        return None
    tests = Tests(failure, total, body, got, wanted)
    try:
        return tests.explain(tests.shortest_end) or tests.explain(tests.confirmed_end)
    except Unclear:
        return None


class Tests:
    """Tests count from 1. An end is a count of lines, and is 0 for test 0."""

    def __init__(self, failure: Failure, total: int, body: list[bytes], got: Lines, wanted: Lines):
        self.failure, self.total, self.body = failure, total, body
        self.got, self.wanted = got, wanted
        self.run = cache(self.run_once)

    def run_once(self, count: int, start: int, end: int) -> Lines | None:
        """The results for these lines of the input, under this count."""
        if not self.failure.has_time:
            raise Unclear
        while 0 < start < end and not self.body[start].strip():  # a blank line between tests
            start += 1
        output = self.failure.result_for(b"%d\n%s" % (count, b"".join(self.body[start:end])))
        return None if output is None else lines_of(output)

    def compared(self, got: Lines, wanted: Lines) -> Grade:
        texts = (b"".join(line + b"\n" for line in lines) for lines in (got, wanted))
        return compare_text(next(texts), next(texts), self.failure.contestant.settings)

    def agree(self, got: Lines | None, wanted: Lines) -> bool:
        return got is not None and self.compared(got, wanted).verdict is Verdict.AC

    def output_end(self, test: int) -> int:
        results = self.run(test, 0, len(self.body)) if test else ()
        if results is None or results != self.got[: len(results)]:
            raise Unclear
        return len(results)

    def answer_end(self, test: int) -> int:
        if len(self.got) == len(self.wanted):
            return self.output_end(test)
        if len(self.wanted) % self.total:
            raise Unclear
        return test * len(self.wanted) // self.total

    def results(self, test: int) -> tuple[Lines, Lines]:
        """What the test printed after the others, and what it should have."""
        got = self.got[self.output_end(test - 1) : self.output_end(test)]
        return got, self.wanted[self.answer_end(test - 1) : self.answer_end(test)]

    def first_wrong(self) -> int:
        def is_wrong(test: int) -> bool:
            return not self.agree(
                self.got[: self.output_end(test)], self.wanted[: self.answer_end(test)]
            )

        return bisect_left(range(self.total), True, lo=1, key=is_wrong)

    def shortest_end(self, test: int) -> int:
        if test in (0, self.total):
            return len(self.body) if test else 0
        results = self.got[: self.output_end(test)]
        ends = range(len(self.body))
        return bisect_left(ends, True, lo=test, key=lambda end: self.run(test, 0, end) == results)

    def confirmed_end(self, test: int) -> int:
        """A test's last lines may not change its result. Then the tests after it show its end."""
        shortest = self.shortest_end(test)
        if test in (0, self.total):
            return shortest
        rest = self.unnumbered(self.got[self.output_end(test) :])
        for end in range(shortest, min(shortest + MAX_TRAILING_LINES, len(self.body))):
            if self.unnumbered(self.run(self.total - test, end, len(self.body)) or ()) == rest:
                return end
        raise Unclear

    def unnumbered(self, lines: Lines) -> Lines:
        """Where the answer numbers its tests, `Case #5` becomes `Case #1` in a run of its own."""
        found = re.match(rb"(\D*)1([.:)]|\b)", self.wanted[0])
        if not found or not (found[1].strip(b"-") or (found[2] and b" " in self.wanted[0])):
            return lines
        return tuple(re.sub(rb"^(%s)[0-9]+" % re.escape(found[1]), rb"\1", line) for line in lines)

    def explain(self, end_of: Callable[[int], int]) -> tuple[Finding, Grade] | None:
        def alone_gives(test: int, results: Lines) -> bool:
            alone = self.run(1, end_of(test - 1), end_of(test))
            return bool(alone) and self.agree(
                self.unnumbered(alone or ()), self.unnumbered(results)
            )

        def near(distance: int) -> list[int]:
            tests = range(max(1, wrong - distance), min(self.total, wrong + distance) + 1)
            return sorted(tests, key=lambda test: abs(test - wrong))

        wrong = self.first_wrong()
        got, wanted = self.results(wrong)
        if wrong == 1 and not any(map(bytes.__eq__, self.got, self.wanted)):
            raise Unclear  # nothing shows that the answer, too, has one result for each test
        if self.agree(got, wanted):
            raise Unclear
        if all(alone_gives(test, self.results(test)[1]) for test in near(2)):
            finding = "is right alone, and wrong after the others: "
            finding += "something is not reset between tests"
        elif all(alone_gives(test, self.results(test)[0]) for test in near(1)):
            finding = "is the first that is wrong, and it is wrong alone too"
        else:
            return None
        given = b"".join(self.body[end_of(wrong - 1) : end_of(wrong)]).lstrip(b"\n")
        shown = excerpts.head(f"test {wrong}", given, SHOWN_LINES)
        grade = self.compared(got, wanted)._replace(excerpts=(shown,))
        return Finding(None, f"test {wrong:,} of {self.total:,} {finding}"), grade
