"""Builds solutions, and judges many cases at once."""

import codecs
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from fnmatch import fnmatchcase
from functools import cached_property, partial
from pathlib import Path
from queue import PriorityQueue, SimpleQueue
from typing import Any, NamedTuple, Self

from judge.runner.judging.case import Contestant, failed_build, for_checker, judge_case
from judge.runner.judging.checkers import require_strictness
from judge.runner.model import (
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
from judge.runner.problem.cases import cases_of, names_in, readable_cases, why_no_cases
from judge.runner.problem.settings import Config, load_config, load_settings
from judge.runner.problem.sites import site_of, with_allowance
from judge.runner.problem.text import clean, composed, read_bytes
from judge.runner.problem.workspace import find_root
from judge.runner.process.machine import MemoryBudget, machine_memory_mb, usable_cores
from judge.runner.process.pool import Pool
from judge.runner.program.base import Program, Source
from judge.runner.program.python import Python

MAX_SOURCE_MB = 16

Languages = Mapping[str, type[Program]]  # by extension
PYTHON_ALONE: Languages = {".py": Python}


class Options(NamedTuple):
    flags: Mapping[str, Any] = {}  # settings from the command line
    jobs: int | None = None
    case_globs: Sequence[str] = ()
    cases: Path | None = None  # the folder that was named for them
    fail_fast: bool = False
    runs_all: bool = False  # even after a TLE
    verbose: bool = False
    # What may be added to the runner:
    load_languages: Callable[[Config], Languages] = lambda _: PYTHON_ALONE
    next_command: str = "run"  # to go on with after a failure
    explain: Callable[["Session", SolutionResult], SolutionResult] | None = None


class CaseEnded(NamedTuple):
    sheet: "Sheet"
    position: int
    result: CaseResult | None  # nothing if it was not run


class Sheet:
    """One solution's way through a run."""

    def __init__(self, number: int, solution: Solution) -> None:
        self.number = number
        self.result = SolutionResult(solution)  # without its cases
        self.size: int | None = None  # the count of its cases, once it is built
        self.running: dict[str, float] = {}  # the names of cases, and when each started
        self.ended: dict[int, CaseResult | None] = {}
        self.is_stopped = False  # so no more of its cases start


class Session:
    def __init__(self, options: Options, solutions: Sequence[Solution] = ()) -> None:
        self.options = options
        self.config = load_config(find_root(*(solution.path for solution in solutions[:1])))
        # The other languages are loaded once they are needed, or now if judge.toml speaks of them.
        self.first_languages = self.languages if self.config.languages else PYTHON_ALONE
        self.jobs = options.jobs or usable_cores()
        self.memory = MemoryBudget(float("inf") if options.jobs else machine_memory_mb() / 2)
        self.pool = Pool(max_idle=4 * self.jobs + 4)
        self.workers = ThreadPoolExecutor(self.jobs)
        self.tasks: PriorityQueue[tuple[tuple[int, int], Callable[[], CaseEnded | None]]]
        self.tasks = PriorityQueue()
        self.finished: SimpleQueue[Future[CaseEnded | None]] = SimpleQueue()
        self.sheets: list[Sheet] = []
        self.contestants: dict[Solution, Contestant] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.cancel()
        self.workers.shutdown(cancel_futures=True)
        self.pool.close()

    # Building

    @cached_property
    def languages(self) -> Languages:
        return self.options.load_languages(self.config)

    def find_language(self, path: Path) -> type[Program] | None:
        return self.first_languages.get(suffix := path.suffix.lower()) or self.languages.get(suffix)

    def language_of(self, path: Path) -> type[Program]:
        if language := self.find_language(path):
            return language
        known = " ".join(self.languages)
        raise JudgeError(f"{path} has an unknown extension (known: {known}; judge.toml adds more)")

    def settings(self, solution: Solution) -> Settings:
        settings = load_settings(self.config, solution.problem, solution.folder, self.options.flags)
        return settings._replace(checker=settings.checker or self.find_helper(solution, "checker"))

    def find_helper(self, solution: Solution, name: str) -> Path | None:
        """Such as checker.cpp, in the problem's folder or beside a lone file."""
        folders = {solution.folder, solution.path.parent} if solution.is_lone else {solution.folder}
        files = ((folder, file) for folder in folders for file in names_in(folder))
        named = (folder / file for folder, file in files if file.lower().rpartition(".")[0] == name)
        if len(found := sorted(filter(self.find_language, named))) > 1:
            raise JudgeError(f"{' and '.join(map(str, found))} are both a {name}: keep one")
        return found[0] if found else None

    def program(self, path: Path, settings: Settings, is_helper: bool = False) -> Program:
        """Read, and not yet built."""
        text = read_bytes(path, MAX_SOURCE_MB)
        if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            clean(text, str(path))  # raises, naming the cure
        return self.language_of(path)(self.pool, Source(path, text, settings, is_helper))

    def helper(self, path: Path, settings: Settings, style: str = "stdin") -> Program:
        """Such as a checker or an interactor: its failures are never the solution's."""
        own = settings._replace(site=None, style=style, memory_limit=Settings().memory_limit)
        try:
            return self.program(path, own, is_helper=True).build()
        except CompileError as error:
            raise JudgeError(f"{path} does not compile: {error.summary}") from None

    def contestant(self, solution: Solution) -> Contestant:
        """Made once, so that a failure is explained with the very source that failed."""
        if solution not in self.contestants:
            settings = self.settings(solution)
            program = self.program(solution.path, settings).build()
            checker = self.helper(settings.checker, settings) if settings.checker else None
            interactor = self.helper(settings.interactor, settings) if settings.interactor else None
            if checker and not interactor:
                cases = (for_checker(case, settings) for case in readable_cases(cases_of(solution)))
                require_strictness(checker, settings.protocol, cases)
            has_allowance = settings.extra_memory and program.name in site_of(settings).allowances
            in_force = with_allowance(settings, program.name)
            runtime_mb = program.runtime_mb() if has_allowance else 0
            self.contestants[solution] = Contestant(
                program, in_force, checker, interactor, runtime_mb
            )
        return self.contestants[solution]

    # Judging

    def judge(
        self, solutions: Sequence[Solution], named: bool
    ) -> Iterator[CaseEnded | SolutionResult]:
        """Starts at once. Yields each case as it ends, and the solutions in their order.

        A solution that was not named by the user may be skipped.
        """
        self.sheets = [Sheet(number, solution) for number, solution in enumerate(solutions)]
        for sheet in self.sheets:
            self.schedule((sheet.number, -1), partial(self.start, sheet, named))
        return self.follow()

    def results(self, solutions: Sequence[Solution], named: bool = True) -> list[SolutionResult]:
        return [each for each in self.judge(solutions, named) if isinstance(each, SolutionResult)]

    def schedule(self, rank: tuple[int, int], task: Callable[[], CaseEnded | None]) -> None:
        """A free worker takes the task of lowest rank, so cases go before the later builds."""
        self.tasks.put((rank, task))
        self.workers.submit(lambda: self.tasks.get()[1]()).add_done_callback(self.finished.put)

    def start(self, sheet: Sheet, named: bool) -> None:
        if sheet.is_stopped:
            return
        sheet.result, cases = self.prepare(sheet.result.solution, named)
        sheet.size = len(cases)
        for position, case in enumerate(cases):
            self.schedule((sheet.number, position), partial(self.run, sheet, position, case))

    def prepare(self, solution: Solution, named: bool) -> tuple[SolutionResult, list[CaseFiles]]:
        try:
            try:
                self.language_of(solution.path)
                cases = self.chosen_cases(solution)
            except JudgeError as error:
                if named and not (self.options.case_globs and cases_of(solution)):
                    raise
                return SolutionResult(solution, skipped=str(error)), []
            return self.contestant(solution).result_of(solution), cases
        except (JudgeError, OSError) as error:
            return SolutionResult(solution, fault=Grade(Verdict.JE, describe(error))), []
        except CompileError as error:
            return failed_build(solution, error), []

    def chosen_cases(self, solution: Solution) -> list[CaseFiles]:
        if not (cases := cases_of(solution)):
            raise JudgeError(why_no_cases(solution))
        globs = [composed(glob) for glob in self.options.case_globs]
        if globs and not (cases := [case for case in cases if is_chosen(case, globs)]):
            raise JudgeError(f"no case in {solution.folder} matches {' or '.join(globs)}")
        return cases

    def run(self, sheet: Sheet, position: int, case: CaseFiles) -> CaseEnded:
        contestant = self.contestants[sheet.result.solution]
        with self.memory.reserved(contestant.settings.memory_limit):
            if sheet.is_stopped:
                return CaseEnded(sheet, position, None)
            sheet.running[case.name] = time.monotonic()
            result = judge_case(contestant, case, self.options.verbose)
            del sheet.running[case.name]
            if result.grade.verdict is Verdict.TLE and not self.options.runs_all:
                sheet.is_stopped = True
        return CaseEnded(sheet, position, result)

    def follow(self) -> Iterator[CaseEnded | SolutionResult]:
        for sheet in self.sheets:
            cases: list[CaseResult | None] = []  # in their order
            while sheet.size is None or len(cases) < sheet.size:
                if len(cases) in sheet.ended:
                    cases.append(case := sheet.ended[len(cases)])
                    if self.options.fail_fast and case and case.grade.verdict.failed:
                        break
                elif event := self.finished.get().result():
                    event.sheet.ended[event.position] = event.result
                    yield event
            result = sheet.result._replace(
                cases=tuple(filter(None, cases)), not_run=cases.count(None)
            )
            yield result
            if self.options.fail_fast and not result.skipped and result.grade.verdict.failed:
                break
        for sheet in self.sheets:
            sheet.is_stopped = True


def is_chosen(case: CaseFiles, globs: list[str]) -> bool:
    names = (case.name, composed(case.input.name))
    return any(name == glob or fnmatchcase(name, glob) for glob in globs for name in names)


def exit_status(results: Sequence[SolutionResult]) -> int:
    verdicts = {result.grade.verdict for result in results if not result.skipped}
    if not verdicts or Verdict.JE in verdicts:
        return 2
    return 0 if verdicts == {Verdict.AC} else 1
