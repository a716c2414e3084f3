"""Judges many solutions at once, and hands back their results in order."""

import codecs
import os
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple, Self

from judge.judging.case import compile_grade, judge_case
from judge.judging.checkers import require_strictness
from judge.judging.styles import Contestant
from judge.languages import Languages, cache
from judge.languages.base import Program, Role
from judge.model import (
    MB,
    Case,
    CaseFiles,
    CaseResult,
    CompileError,
    Grade,
    JudgeError,
    Settings,
    Solution,
    SolutionResult,
    Verdict,
    describe,
)
from judge.problem.cases import cases_of, load_case, names_in, readable_cases, why_no_cases
from judge.problem.settings import load_config, load_settings
from judge.problem.sites import site_of, with_allowance
from judge.problem.text import clean, composed, read_bytes
from judge.problem.workspace import find_root
from judge.process.pool import Pool

MAX_SOURCE_MB = 16


class Options(NamedTuple):
    flags: Mapping[str, Any] = {}  # settings from the command line
    jobs: int | None = None
    case_globs: Sequence[str] = ()
    fail_fast: bool = False
    verbose: bool = False
    explain: bool = True


class Started(NamedTuple):
    result: SolutionResult  # without its cases
    cases: Sequence[Future[CaseResult]] = ()


class Session:
    def __init__(self, options: Options, solutions: Sequence[Solution] = ()) -> None:
        self.options = options
        self.config = load_config(find_root(*(solution.path for solution in solutions[:1])))
        self.languages = Languages(self.config)
        self.jobs = options.jobs or usable_cores()
        self.memory = MemoryBudget(float("inf") if options.jobs else machine_memory_mb() / 2)
        self.pool = Pool(max_idle=4 * self.jobs + 4)
        self.workers = ThreadPoolExecutor(self.jobs)
        self.contestants: dict[Solution, Contestant] = {}
        self.with_site_flags = False
        self.cases_found = self.cases_done = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.cancel()
        self.workers.shutdown(cancel_futures=True)
        self.pool.close()
        cache.prune_now_and_then()

    def settings(self, solution: Solution) -> Settings:
        settings = load_settings(self.config, solution.problem, solution.folder, self.options.flags)
        return settings._replace(checker=settings.checker or self.find_helper(solution, "checker"))

    def find_helper(self, solution: Solution, name: str) -> Path | None:
        """Such as checker.cpp, in the problem's folder or beside a lone file."""
        folders = {solution.folder, solution.path.parent} if solution.is_lone else {solution.folder}
        files = (
            folder / file
            for folder in folders
            for file in names_in(folder)
            if file.lower().rpartition(".")[0] == name
        )
        found = sorted(path for path in files if path.suffix.lower() in self.languages.by_extension)
        if len(found) > 1:
            raise JudgeError(f"{' and '.join(map(str, found))} are both a {name}: keep one")
        return found[0] if found else None

    def program(self, path: Path, settings: Settings, role: Role = Role.SOLUTION) -> Program:
        """Read, and not yet built."""
        text = read_bytes(path, MAX_SOURCE_MB)
        if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            clean(text, str(path))  # raises, naming the cure
        program = self.languages.of(path)(self.pool, path, text, settings, role)
        if self.with_site_flags and role is Role.SOLUTION:
            program.use_site_flags()
        return program

    def helper(
        self, path: Path, settings: Settings, style: str = "stdin", role: Role = Role.HELPER
    ) -> Program:
        """A checker, interactor, generator or reference: its failures are never the solution's."""
        own = settings._replace(site=None, style=style, memory_limit=Settings().memory_limit)
        try:
            program = self.program(path, own, role)
            program.build().check_syntax()
        except CompileError as error:
            raise JudgeError(f"{path} does not compile: {error.summary}") from None
        return program

    def contestant(self, solution: Solution) -> Contestant:
        """Made once, so that a failure is explained with the very source that failed."""
        if solution not in self.contestants:
            settings = self.settings(solution)
            program = self.program(solution.path, settings).build()
            has_allowance = settings.extra_memory and program.name in site_of(settings).allowances
            checker = self.helper(settings.checker, settings) if settings.checker else None
            if checker and not settings.interactor:
                require_strictness(checker, settings.protocol, readable_cases(cases_of(solution)))
            self.contestants[solution] = Contestant(
                program,
                with_allowance(settings, program.name),
                checker,
                self.helper(settings.interactor, settings) if settings.interactor else None,
                program.runtime_mb() if has_allowance and program.has_large_runtime else 0,
            )
        return self.contestants[solution]

    def judge(self, solutions: Sequence[Solution], named: bool) -> Iterator[SolutionResult]:
        """A solution that was not named by the user may be skipped."""
        waiting, turn = iter(solutions), threading.Lock()
        started: SimpleQueue[Future[Started]] = SimpleQueue()

        def queue_next() -> None:
            with turn:
                if solution := next(waiting, None):
                    started.put(self.workers.submit(start, solution))

        def start(solution: Solution) -> Started:
            try:
                return self.start(solution, named)
            finally:  # so that this solution's cases go before a later one's build
                queue_next()

        for _ in range(self.jobs):
            queue_next()
        for _ in solutions:
            yield (result := self.collect(started.get().result()))
            if self.options.fail_fast and not result.skipped and result.grade.verdict.failed:
                return

    def start(self, solution: Solution, named: bool) -> Started:
        result = SolutionResult(solution)
        try:
            try:
                self.languages.of(solution.path)
                cases = self.chosen_cases(solution)
            except JudgeError as error:
                if named and not (self.options.case_globs and cases_of(solution)):
                    raise
                return Started(result._replace(skipped=str(error)))
            contestant = self.contestant(solution)
        except (JudgeError, OSError) as error:
            return Started(result._replace(fault=Grade(Verdict.JE, describe(error))))
        except CompileError as error:
            return Started(result._replace(fault=compile_grade(solution, error)))
        self.cases_found += len(cases)
        running = [self.workers.submit(self.run, contestant, case) for case in cases]
        return Started(contestant.result_of(solution), running)

    def chosen_cases(self, solution: Solution) -> list[CaseFiles]:
        if not (cases := cases_of(solution)):
            raise JudgeError(why_no_cases(solution))
        globs = [composed(glob) for glob in self.options.case_globs]
        if globs and not (cases := [case for case in cases if is_chosen(case, globs)]):
            raise JudgeError(f"no case in {solution.folder} matches {' or '.join(globs)}")
        return cases

    def run(self, contestant: Contestant, files: CaseFiles) -> CaseResult:
        try:
            return self.judge_case(contestant, load_case(files))
        except (JudgeError, OSError) as error:
            return CaseResult(files.name, Grade(Verdict.JE, describe(error)))
        finally:
            self.cases_done += 1

    def judge_case(self, contestant: Contestant, case: Case) -> CaseResult:
        with self.memory.reserved(contestant.settings.memory_limit):
            return judge_case(contestant, case, self.options.verbose)

    def collect(self, started: Started) -> SolutionResult:
        result, cases = started.result, []
        try:
            if started.cases and not self.options.fail_fast:
                started.cases[-1].exception()  # waking up for each case costs a tenth of a run
            for running in started.cases:
                cases.append(running.result())
                if self.options.fail_fast and cases[-1].grade.verdict.failed:
                    break
            return result._replace(cases=tuple(cases))
        except CompileError as error:
            return result._replace(fault=compile_grade(result.solution, error))
        finally:
            for running in started.cases[len(cases) :]:
                running.cancel()


class MemoryBudget:
    """Lets cases run side by side only while their memory limits fit into it together."""

    def __init__(self, total_mb: float) -> None:
        self.total_mb = total_mb
        self.limits_mb: list[float] = []
        self.changed = threading.Condition()

    @contextmanager
    def reserved(self, mb: float) -> Iterator[None]:
        with self.changed:
            self.changed.wait_for(
                lambda: not self.limits_mb or sum(self.limits_mb) + mb <= self.total_mb
            )
            self.limits_mb.append(mb)
        try:
            yield
        finally:
            with self.changed:
                self.limits_mb.remove(mb)
                self.changed.notify_all()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def machine_memory_mb() -> float:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / MB


def is_chosen(case: CaseFiles, globs: list[str]) -> bool:
    names = (case.name, composed(case.input.name))
    return any(name == glob or fnmatchcase(name, glob) for glob in globs for name in names)


def exit_status(results: Sequence[SolutionResult]) -> int:
    verdicts = {result.grade.verdict for result in results if not result.skipped}
    if not verdicts or Verdict.JE in verdicts:
        return 2
    return 0 if verdicts == {Verdict.AC} else 1
