"""judge stress"""

import math
import random
import shlex
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from judge.author import files
from judge.commands.flags import TARGET, above_zero, judging_flags, options_from
from judge.find.settings import load_settings
from judge.find.targets import find_one_solution
from judge.grade.evidence import compile_grade
from judge.model import CompileError, JudgeError, Settings, Solution, SolutionResult
from judge.phrases import count
from judge.session import Session
from judge.show.report import Report
from judge.show.terminal import Terminal
from judge.stress.generator import Generator
from judge.stress.reference import Reference, find_helper
from judge.stress.search import Search
from judge.stress.shrink import Shrinker
from judge.stress.trials import Failure, Trials

DEFAULT_SECONDS = 10
HOW_TO_WRITE = {
    ("generator", "stdin"): """prints one random input:
    import random
    n = random.randint(1, 8)
    print(n)
    print(*(random.randint(-9, 9) for _ in range(n)))""",
    ("generator", "function"): """prints the arguments of one random call, one to a line:
    import random
    print([random.randint(-9, 9) for _ in range(random.randint(1, 8))])
    print(random.randint(1, 5))""",
    ("reference", "stdin"): """is surely right, however slow:
    n = int(input())
    print(sorted(map(int, input().split()))[-1])""",
    ("reference", "function"): """is surely right, however slow:
    def solution(numbers, k):
        return sorted(numbers)[-k:]""",
}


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
    options = options_from(arguments)._replace(env={"PYTHONHASHSEED": "0"})
    settings = load_settings(solution.problem, solution.folder, options.flags)
    terminal = Terminal()
    report = Report(terminal, arguments)
    with Session(options, [solution]) as session:
        try:
            trials = prepare(session, solution, settings, arguments)
        except CompileError as error:
            report.solution(SolutionResult(solution, fault=compile_grade(solution, error)))
            return 1
        if not (failure := search(trials, arguments, terminal)):
            return 0
        shrinker = Shrinker(trials, failure)
        try:
            with terminal.progress(lambda: f"shrinking: {len(shrinker.best.input.data):,} bytes"):
                shrinker.run()
        finally:  # also on Ctrl-C
            found, kept = len(failure.input.data), len(shrinker.best.input.data)
            if kept < found:
                terminal.say(f"shrunk from {found:,} to {count(kept, 'byte')}")
            keep(shrinker.best, solution, trials.contestant.settings, report)
    return 1


def prepare(
    session: Session, solution: Solution, settings: Settings, arguments: Namespace
) -> Trials:
    paths: dict[str, Path] = {}
    missing = []
    for role in ("generator",) if settings.interactor else ("generator", "reference"):
        if path := getattr(arguments, role) or find_helper(session, solution.folder, role):
            paths[role] = path
        else:
            wanted = solution.folder / f"{role}.py"
            missing.append(f"no {role}. Write {wanted}, which {HOW_TO_WRITE[role, settings.style]}")
    if missing:
        raise JudgeError("\n".join(missing))
    try:
        words = shlex.split(arguments.generator_args)
    except ValueError as error:
        raise JudgeError(f"--generator-args: {error}") from None
    submit = partial(session.workers.submit, 0)
    generator = submit(Generator, session, paths["generator"], words)
    contestant = submit(session.builder.contestant, solution.path, settings)
    reference = Reference(session, paths["reference"], settings) if "reference" in paths else None
    return Trials(
        session, generator=generator.result(), contestant=contestant.result(), reference=reference
    )


def search(trials: Trials, arguments: Namespace, terminal: Terminal) -> Failure | None:
    seed = random.randrange(10**9) if arguments.seed is None else arguments.seed
    seconds = arguments.seconds or (math.inf if arguments.runs else DEFAULT_SECONDS)
    searching = Search(trials)
    try:
        with terminal.progress(searching.status):
            failure = searching.run(range(seed, seed + (arguments.runs or 10**12)), seconds)
    finally:
        terminal.say(f"{searching.status()}, from --seed {seed}")
    if not searching.tried:
        raise JudgeError("the time was up before any input had been tried")
    if not failure:
        terminal.say("no counterexample found", "bold green")
    return failure


def keep(failure: Failure, solution: Solution, settings: Settings, report: Report) -> None:
    """Save the counterexample, unless it is a case already, and show it."""
    folder = solution.folder
    twins = (case for case in files.stored_cases(folder) if case.input == failure.case.input)
    twin = next((case for case in twins if case.answer is not None or settings.interactor), None)
    name = twin.name if twin else files.free_name(folder, "stress-")
    written = [] if twin else files.save_case(folder, failure.case._replace(name=name))
    cases = (failure.result._replace(name=name),)
    report.solution(SolutionResult(solution, cases, settings.time_limit, settings.memory_limit))
    report.terminal.wrote(written)
    if twin:
        report.terminal.say(f"this input is already saved as {twin.input_origin}")
