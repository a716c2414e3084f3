"""judge stress"""

import math
import random
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.author import files
from judge.commands.flags import TARGET, above_zero, judging_flags, options_from, report_for
from judge.explain.causes import explained, undefined_behaviour
from judge.judging.case import compile_grade
from judge.model import CompileError, JudgeError, Solution, SolutionResult, Verdict
from judge.phrases import count, size_in_words
from judge.problem.cases import cases_of
from judge.problem.workspace import find_one_solution
from judge.session import Session, blank_result
from judge.show.report import Report
from judge.show.terminal import Terminal
from judge.stress.generator import Generator, example_generator, sample_arguments
from judge.stress.reference import Reference, find_helper
from judge.stress.search import Search, Trial
from judge.stress.shrink import Shrinker

DEFAULT_SECONDS = 10
MIN_RUNS_TO_VARY = 20


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("target", metavar="TARGET", help=TARGET)
    add("--generator", type=Path, metavar="FILE", help="default: generator.* beside the cases")
    add("--generator-args", default="", metavar="ARGS", help="may place the seed with {seed}")
    add("--reference", type=Path, metavar="FILE", help="default: reference.* beside the cases")
    add("--runs", type=above_zero(int, 10**12), metavar="N", help="try N inputs, however long")
    add("--seconds", type=above_zero(float, 10**9), metavar="S", help=f"default: {DEFAULT_SECONDS}")
    add("--seed", type=int, metavar="N", help="of the first input; default: random")
    judging_flags(parser)


def main(arguments: Namespace) -> int:
    solution = find_one_solution(arguments.target)
    # Forks keep to one hash seed, and the search chooses the others, so that it can be repeated.
    options = options_from(arguments)._replace(env={"PYTHONHASHSEED": "0"})
    report = report_for(options)
    terminal = report.terminal
    with Session(options, [solution]) as session:
        try:
            search = prepare(session, solution, arguments)
            failure = look_for_failure(search, arguments, terminal)
        except CompileError as error:
            report.solution(SolutionResult(solution, fault=compile_grade(solution, error)))
            return 1
        if not failure:
            sum_up(search, solution, terminal)
            if options.explain:  # in C and C++, an array that is one too short seldom crashes
                ends = [trial.case for trial in search.ends]
                with terminal.progress(lambda: "taking a second look"):
                    warnings = undefined_behaviour(session, search.contestant, ends)
                terminal.show(*report.findings(solution, warnings, "warning"))
            return 0
        shrinker = Shrinker(search, failure)
        try:
            if failure.result.grade.verdict in (Verdict.TLE, Verdict.MLE):
                with terminal.progress(lambda: "looking for an input that fails clearly"):
                    shrinker.best = search.clearest(failure)
            else:
                with terminal.progress(
                    lambda: f"shrinking: {len(shrinker.best.input.data):,} bytes"
                ):
                    shrinker.run()
        finally:  # also on Ctrl-C
            found, kept = len(failure.input.data), len(shrinker.best.input.data)
            if kept < found:
                terminal.say(f"shrunk from {found:,} to {count(kept, 'byte')}")
            result = keep(search, shrinker.best, solution, report)
        show_cause(search, shrinker.best, result, report)
    return 1


def prepare(session: Session, solution: Solution, arguments: Namespace) -> Search:
    settings, stored = session.settings(solution), files.stored_cases(cases_of(solution))
    sample = sample_arguments(stored) if settings.style == "function" else None
    if not (
        path := arguments.generator or find_helper(session, helper_folder(solution), "generator")
    ):
        source = session.source(solution.path, settings)
        names = settings.parameters or session.languages.of(source.path).parameter_names(source)
        example = "\n    ".join(example_generator(settings.style, names, sample))
        raise JudgeError(
            f"no generator. Write {helper_folder(solution) / 'generator.py'}, which prints one "
            f"random input. Start from this, and put in the statement's real limits:\n    {example}"
        )
    try:
        words = shlex.split(arguments.generator_args)
    except ValueError as error:
        raise JudgeError(f"--generator-args: {error}") from None
    generator = session.workers.submit(Generator, session, path, words, settings, sample)
    contestant = session.workers.submit(session.contestant, solution)
    reference = None
    path = arguments.reference or find_helper(session, helper_folder(solution), "reference")
    if path and not settings.interactor:
        reference = Reference(session, path, settings)
        reference.verify(stored)
    return Search(session, contestant.result(), generator.result(), reference)


def helper_folder(solution: Solution) -> Path:
    return solution.path.parent if solution.is_lone else solution.folder


def look_for_failure(search: Search, arguments: Namespace, terminal: Terminal) -> Trial | None:
    seed = random.randrange(10**9) if arguments.seed is None else arguments.seed
    seconds = arguments.seconds or (math.inf if arguments.runs else DEFAULT_SECONDS)
    try:
        with terminal.progress(search.status):
            return search.run(range(seed, seed + (arguments.runs or 10**12)), seconds)
    finally:
        terminal.say(f"{search.status()}, from --seed {seed}")


def sum_up(search: Search, solution: Solution, terminal: Terminal) -> None:
    """Say what a search that found nothing has shown, and what it has not."""
    if not search.tried:
        raise JudgeError("the time was up before any input had been tried")
    if search.tried >= MIN_RUNS_TO_VARY and len(search.distinct) == 1:
        raise JudgeError(
            f"{search.generator.program.path} printed the same input every time: "
            "seed its randomness with its first argument, not with a constant"
        )
    checked, unchecked = search.checked[True], search.checked[False]
    if checked:
        terminal.say("no counterexample found", "bold green")
    else:
        terminal.say("no crash or broken limit found; the answers were not checked", "bold yellow")
    if search.reference and unchecked:
        terminal.say(
            f"{count(checked, 'answer')} checked; {count(unchecked, 'input')} judged on limits "
            f"and crashes alone, because {search.reference.path} is too slow for them"
        )
    elif unchecked:
        terminal.say(
            f"to check them, write {helper_folder(solution) / 'reference.py'}, however slow, "
            "or name any accepted solution with --reference FILE"
        )
    largest, contestant = search.ends[-1], search.contestant
    usage, limits = largest.result.usage, contestant.limits_for(largest.case)
    terminal.say(
        f"the largest input ({size_in_words(len(largest.input.data))}) took "
        f"{usage.cpu_s / limits.cpu_s:.0%} of the time limit and "
        f"{usage.memory_kb / 1024 / limits.memory_mb:.0%} of the memory limit"
    )


def keep(search: Search, failure: Trial, solution: Solution, report: Report) -> SolutionResult:
    """Save the counterexample, unless it is a case already, and show it."""
    case, terminal = failure.case, report.terminal
    name, written = files.save_counterexample(solution, case)
    result = blank_result(solution, search.contestant)
    result = result._replace(cases=(failure.result._replace(name=name),))
    report.solution(result)
    terminal.wrote(written)
    if not written:
        terminal.say(f"this input is already saved as the case {name}")
    if failure.input.plan.is_steered:
        terminal.notes(
            ["the generator's draws were steered; all that it can print counts as valid"]
        )
    terminal.show([])
    return result


def show_cause(search: Search, failure: Trial, result: SolutionResult, report: Report) -> None:
    session, is_slow = search.session, failure.result.grade.verdict is Verdict.TLE
    growing = session.workers.submit(search.growth, failure) if is_slow else None
    with report.terminal.progress(lambda: "looking for the cause"):
        if session.options.explain:
            report.cause(explained(session, result, failure.case))
        if growing and (smaller := growing.result()):
            report.growth([(trial.input.data, trial.result) for trial in (*smaller, failure)])
