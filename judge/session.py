"""Judges many solutions at once, and hands back their results in order."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, Self

from judge.build.builder import Builder
from judge.build.languages import load_languages
from judge.build.program import Contestant
from judge.build.python import find_python
from judge.find.cases import find_cases, load_case
from judge.find.settings import load_settings
from judge.find.text import composed
from judge.find.workspace import find_root
from judge.model import (
    CaseFiles,
    CaseResult,
    CompileError,
    Grade,
    JudgeError,
    Solution,
    SolutionResult,
    Verdict,
    describe,
)
from judge.pipeline import judge_case
from judge.run.pool import Pool
from judge.run.workers import Future, Workers


class Options(NamedTuple):
    flags: Mapping[str, Any] = {}  # settings from the command line
    jobs: int | None = None
    python: str | None = None
    case: Sequence[str] = ()  # globs
    fail_fast: bool = False
    verbose: bool = False
    env: Mapping[str, str] = {}


Started = tuple[SolutionResult, list[Future[CaseResult]]]


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Session:
    def __init__(self, options: Options, solutions: Sequence[Solution] = ()) -> None:
        self.options = options
        self.jobs = options.jobs or usable_cores()
        root = find_root() or (find_root(solutions[0].path.parent) if solutions else None)
        languages, python = load_languages(root), find_python(options.python)
        self.pool = Pool(max_idle=4 * self.jobs + 4, extra_env=options.env)
        self.builder = Builder(self.pool, languages, python)
        self.workers = Workers(self.jobs)
        self.cases_found = self.cases_done = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.cancel()
        self.workers.close()
        self.pool.close()

    def judge(self, solutions: Sequence[Solution], named: bool) -> Iterator[SolutionResult]:
        """Work starts now. An earlier solution's cases go before a later one's build."""
        submit = self.workers.submit
        started = [submit(n, self.start, n, found, named) for n, found in enumerate(solutions)]
        return self.collect(started)

    def collect(self, started: list[Future[Started]]) -> Iterator[SolutionResult]:
        for future in started:
            result, running = future.result()
            if running and not self.options.fail_fast:
                running[-1].result()  # one wake-up instead of one for each case
            cases = []
            for case in running:
                cases.append(case.result())
                if self.options.fail_fast and cases[-1].grade.verdict.failed:
                    break
            yield (result := result._replace(cases=tuple(cases)))
            if self.options.fail_fast and not result.skipped and result.grade.verdict.failed:
                return

    def start(self, priority: int, solution: Solution, named: bool) -> Started:
        result = SolutionResult(solution)
        try:
            try:
                self.builder.language_of(solution.path)
                cases = self.chosen_cases(solution)
            except JudgeError as error:
                if named and not (self.options.case and find_cases(solution.folder)):
                    raise
                return result._replace(skipped=str(error)), []
            settings = load_settings(solution.problem, solution.folder, self.options.flags)
            contestant = self.builder.contestant(solution.path, settings, len(cases))
        except (JudgeError, OSError) as error:
            return result._replace(fault=Grade(Verdict.JE, describe(error))), []
        except CompileError as error:
            from judge.grade.evidence import compile_grade

            return result._replace(fault=compile_grade(solution, error)), []
        self.cases_found += len(cases)
        settings = contestant.settings
        result = result._replace(time_limit=settings.time_limit, memory_limit=settings.memory_limit)
        return result, [self.workers.submit(priority, self.run, contestant, case) for case in cases]

    def chosen_cases(self, solution: Solution) -> list[CaseFiles]:
        if not (cases := find_cases(solution.folder)):
            raise JudgeError(
                f"no cases in {solution.folder}; `judge add {solution.problem}` adds one"
            )
        globs = [composed(glob) for glob in self.options.case]
        if globs and not (cases := [case for case in cases if is_chosen(case, globs)]):
            raise JudgeError(f"no case in {solution.folder} matches {' or '.join(globs)}")
        return cases

    def run(self, contestant: Contestant, files: CaseFiles) -> CaseResult:
        try:
            return judge_case(self.pool, contestant, load_case(files), self.options.verbose)
        except (JudgeError, OSError) as error:
            return CaseResult(files.name, Grade(Verdict.JE, describe(error)))
        finally:
            self.cases_done += 1


def is_chosen(case: CaseFiles, globs: list[str]) -> bool:
    names = (case.name, composed(case.input.name))
    return any(name == glob or fnmatchcase(name, glob) for glob in globs for name in names)


def exit_status(results: Sequence[SolutionResult]) -> int:
    verdicts = {result.grade.verdict for result in results if not result.skipped}
    if not verdicts or Verdict.JE in verdicts:
        return 2
    return 0 if verdicts == {Verdict.AC} else 1
