"""judge copy"""

import sys
from argparse import ArgumentParser, Namespace

from judge.author.standalone import faults
from judge.commands.flags import TARGET, judging_flags, options_from
from judge.commands.run import judge
from judge.find.settings import load_settings
from judge.find.sites import site_of
from judge.find.targets import find_one_solution
from judge.find.text import is_utf8, read_bytes
from judge.model import JudgeError
from judge.session import Session, exit_status
from judge.show.terminal import Terminal


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("target", metavar="TARGET", help=TARGET)
    parser.add_argument("--print", action="store_true", help="write the source to standard output")
    parser.add_argument("--force", action="store_true", help="copy even if a check fails")
    judging_flags(parser)


def main(arguments: Namespace) -> int:
    solution = find_one_solution(arguments.target)
    options = options_from(arguments)
    settings = load_settings(solution.problem, solution.folder, options.flags)
    source = read_bytes(solution.path)
    terminal = Terminal(stderr=arguments.print)
    with Session(options, [solution]) as session:
        language = session.builder.language_of(solution.path).name
        failures = list(faults(solution.path, source, language, settings))
        status = 1 if failures else exit_status(judge(session, [solution], arguments))
    if read_bytes(solution.path) != source:
        raise JudgeError(f"{solution.path} changed while it was checked: copy it again")
    for failure in failures:
        terminal.say(failure, "red")
    if status and not arguments.force:
        terminal.say("nothing was copied; --force copies it anyway", "bold red")
        return status

    if arguments.print:
        sys.stdout.buffer.write(source)
    elif not is_utf8(source):
        raise JudgeError(f"{solution.path} is not UTF-8 text: save it again as UTF-8")
    else:
        to_clipboard(source.decode("utf-8-sig"))
        terminal.say(f"copied {solution.path} to the clipboard", "bold green")
    number = solution.problem.partition("_")[2].partition("_")[0]
    if page := settings.url or (number and site_of(settings).submit_url.format(number)):
        terminal.say(f"submit it at {page}")
    return 0


def to_clipboard(text: str) -> None:
    import pyperclip

    try:
        pyperclip.copy(text)
        # pyperclip does not notice when the program that it calls fails.
        arrived = pyperclip.paste().split() == text.split()
    except (pyperclip.PyperclipException, OSError):
        arrived = False
    if not arrived:
        raise JudgeError(
            "no clipboard is available (on Linux, install wl-clipboard or xclip). "
            "Use --print to write the source to standard output"
        )
