"""judge stress"""

import math
import random
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.author import files
from judge.commands.flags import TARGET, above_zero, judging_flags, options_from, report_for
from judge.explain.causes import explained, second_look
from judge.judging.case import compile_grade
from judge.model import CompileError, JudgeError, Solution, SolutionResult, Verdict
from judge.phrases import count, size_in_words
from judge.problem.cases import cases_of, readable_cases
from judge.problem.values import readable_arguments
from judge.problem.workspace import find_one_solution
from judge.session import Session
from judge.show.report import Report
from judge.stress.generator import Generator, example_generator, python_parameters
from judge.stress.reference import Reference
from judge.stress.search import Search, Trial
from judge.stress.shrink import Shrinker

DEFAULT_SECONDS = 10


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
    options = options_from(arguments)
    report = report_for(options)
    with Session(options, [solution]) as session:
        try:
            search = prepare(session, solution, arguments)
            failure = look_for_failure(search, arguments, report)
        except CompileError as error:
            report.solution(SolutionResult(solution, fault=compile_grade(solution, error)))
            return 1
        if failure:
            follow_up(search, failure, solution, report)
            return 1
        sum_up(search, solution, report)
        if options.explain:  # in C and C++, an array that is one too short seldom crashes
            with report.progress("taking a second look"):
                ends = [trial.case for trial in search.ends]
                grade = second_look(search.contestant, ends, is_final=False)
            report.show(*report.findings(solution, grade.findings, "warning"))
        return 0


def prepare(session: Session, solution: Solution, arguments: Namespace) -> Search:
    settings, stored = session.settings(solution), list(readable_cases(cases_of(solution)))
    sample = next(readable_arguments(stored), None) if settings.style == "function" else None
    folder = helper_folder(solution)
    if not (path := arguments.generator or session.find_helper(solution, "generator")):
        names = settings.parameters or python_parameters(solution.path.read_bytes())
        example = "\n    ".join(example_generator(settings.style, names, sample))
        raise JudgeError(
            f"no generator. Write {folder / 'generator.py'}, which prints one random input. "
            f"Start from this, and put in the statement's real limits:\n    {example}"
        )
    words = arguments.generator_args
    generator = session.workers.submit(Generator, session, path, words, settings, sample)
    contestant = session.workers.submit(session.contestant, solution)
    path = arguments.reference or session.find_helper(solution, "reference")
    path = None if settings.interactor else path
    reference = Reference(session, path, settings, stored) if path else None
    return Search(session, solution, contestant.result(), generator.result(), reference)


def helper_folder(solution: Solution) -> Path:
    return solution.path.parent if solution.is_lone else solution.folder


def look_for_failure(search: Search, arguments: Namespace, report: Report) -> Trial | None:
    seed = random.randrange(10**9) if arguments.seed is None else arguments.seed
    seconds = arguments.seconds or (math.inf if arguments.runs else DEFAULT_SECONDS)
    try:
        with report.progress(search.status):
            return search.run(range(seed, seed + (arguments.runs or 10**12)), seconds)
    finally:
        report.say(f"{search.status()}, from --seed {seed}")


def sum_up(search: Search, solution: Solution, report: Report) -> None:
    """Say what a search that found nothing has shown, and what it has not."""
    if not search.tried:
        raise JudgeError("the time was up before any input had been tried")
    checked, unchecked = search.checked[True], search.checked[False]
    if checked:
        report.say(
            f"no counterexample among {count(len(search.distinct), 'distinct input')}", "bold green"
        )
    else:
        report.say("no crash or broken limit found; the answers were not checked", "bold yellow")
    if search.reference and unchecked:
        weaknesses = " or ".join(search.reference.weaknesses)
        reason = (
            f"on them {search.reference.path} {weaknesses}"
            if weaknesses
            else "several answers are right, and there is no checker"
        )
        report.say(
            f"{count(checked, 'answer')} checked; {count(unchecked, 'input')} judged on limits "
            f"and crashes alone, because {reason}"
        )
    elif unchecked:
        report.say(
            f"to check them, write {helper_folder(solution) / 'reference.py'}, however slow, "
            "or name any accepted solution with --reference FILE"
        )
    if search.untried:
        report.say(
            f"not tried: {', '.join(search.untried)}. The search ended before them, "
            "or the generator failed when it was steered to them",
            "bold yellow",
        )
    largest, contestant = search.ends[-1], search.contestant
    usage, limits = largest.result.usage, contestant.limits_for(largest.case)
    report.say(
        f"the largest input that was tried ({size_in_words(len(largest.input.data))}) took "
        f"{usage.cpu_s / limits.cpu_s:.0%} of the time limit and "
        f"{usage.memory_kb / 1024 / limits.memory_mb:.0%} of the memory limit"
    )


def follow_up(search: Search, found: Trial, solution: Solution, report: Report) -> None:
    """Make a failure smaller or clearer, save it, and show its cause."""
    session, shrinker, verdict = search.session, Shrinker(search, found), found.result.grade.verdict
    try:
        if verdict in (Verdict.TLE, Verdict.MLE):
            with report.progress("looking for an input that fails clearly"):
                shrinker.best = search.clearest(found)
        else:
            with report.progress(lambda: f"shrinking: {len(shrinker.best.input.data):,} bytes"):
                shrinker.run()
    finally:  # also on Ctrl-C
        best = shrinker.best
        if (kept := len(best.input.data)) < len(found.input.data):
            report.say(f"shrunk from {len(found.input.data):,} to {count(kept, 'byte')}")
        name, written = files.save_counterexample(solution, best.case)
        result = search.contestant.result_of(solution, best.result._replace(name=name))
        report.solution(result)
        report.wrote(written)
        if not written:
            report.say(f"this input is already saved as the case {name}")
        report.show([])
    if session.options.explain:
        with report.progress("looking for the cause"):
            report.cause(explained(session, result, best.case))
