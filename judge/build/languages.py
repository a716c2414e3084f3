"""The table of languages, and the changes that a workspace's judge.toml makes to it."""

import os
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from judge.build import calls
from judge.find.settings import Rule, check, read_toml
from judge.model import JudgeError

DRIVERS = Path(__file__).parent / "drivers"
NEVER = r"(?!)"


class Driver(NamedTuple):
    """How a language's solution(...) gets called."""

    encode: Callable[[list[Any]], bytes]
    files: tuple[str, ...]  # from drivers/, placed beside the source
    compiled: tuple[str, ...] = ("{source}",)  # what {source} stands for in `compile`
    entry: str = "{source}"  # and in `run`


class Language(NamedTuple):
    name: str
    extensions: tuple[str, ...]
    compile: tuple[str, ...] = ()
    run: tuple[str, ...] = ()  # none: Python, forked by the launcher
    install: str = "it"  # what to install when a command is missing
    appended: tuple[str, ...] = ()  # to `compile`, even where judge.toml changes that
    support: tuple[str, ...] = ()  # files from drivers/ that are compiled with every source
    driver: Driver | None = None
    # Patterns for standard error:
    out_of_memory: str = NEVER
    crash: str = NEVER  # an uncaught error; captures its summary
    noise: str = NEVER  # lines that are not about the user's code


def compiler(variable: str, *names: str) -> list[str]:
    found = (n for n in names for folder in os.get_exec_path() if os.path.exists(f"{folder}/{n}"))
    try:
        return shlex.split(os.environ.get(variable, "")) or [next(found, names[0])]
    except ValueError as error:
        raise JudgeError(f"the variable {variable} is no command: {error}") from None


def built_in() -> list[Language]:
    c_flags = ("-O2", "-DONLINE_JUDGE", "-DBOJ", "{source}", "-o", "{binary}")
    c_crash = r"(Assertion .*failed.*|terminat(?:e called after|ing) .*|\b\w+Sanitizer: \S+)"
    return [
        Language(
            "python",
            (".py",),
            driver=Driver(calls.as_marshal, ("call.py",)),
            out_of_memory=r"(?m)^[\w.]*MemoryError\b.*\s*\Z",
            crash=r'(?m)\A(?s:.*)^  File ".*\n(?: .*\n)*(\S.*)',
        ),
        Language(
            "cpp",
            (".cpp", ".cc", ".cxx"),
            compile=(*compiler("CXX", "g++", "clang++"), "-std=gnu++17", *c_flags),
            run=("{binary}",),
            install="g++ (apt install g++; on macOS, xcode-select --install)",
            appended=("-idirafter", str(DRIVERS / "include")),
            driver=Driver(
                calls.as_words, ("call.cpp", "wire.cpp", "wire.hpp"), ("call.cpp", "wire.cpp")
            ),
            out_of_memory=r"std::bad_alloc",
            crash=c_crash,
        ),
        Language(
            "c",
            (".c",),
            compile=(*compiler("CC", "gcc", "clang"), "-std=gnu11", *c_flags, "-lm"),
            run=("{binary}",),
            install="gcc (apt install gcc; on macOS, xcode-select --install)",
            crash=c_crash,
        ),
        Language(
            "java",
            (".java",),
            compile=(
                *("javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"),
                *("-encoding", "UTF-8", "-d", "{binary}", "{source}"),
            ),
            run=(
                *("java", "-Xms{heap}m", "-Xmx1920m", "-Xss512m", "-Dfile.encoding=UTF-8"),
                *("-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", "{binary}", "JudgeMain"),
            ),
            install="a JDK (apt install default-jdk-headless; on macOS, brew install openjdk)",
            support=("JudgeMain.java",),
            driver=Driver(calls.as_words, ("JudgeCall.java",), ("{source}", "JudgeCall.java")),
            out_of_memory=r'Exception in thread ".*" java\.lang\.OutOfMemoryError',
            crash=r'Exception in thread ".*?" (.*)',
            noise=r"\s+at (Judge(Main|Call)\b|java\.base/)",
        ),
        Language(
            "javascript",
            (".js",),
            compile=("node", "--check", "{source}"),
            run=("node", "--stack-size=65536", "{source}"),
            install="Node.js (apt install nodejs; on macOS, brew install node)",
            driver=Driver(calls.as_json, ("call.js",), entry="call.js"),
            out_of_memory=r"heap out of memory|Array buffer allocation failed",
            crash=r"(?m)^(\w*Error\b.*)$|^Node\.js v\d",
            noise=r"\s+at .*(node:|\bcall\.js)|Node\.js v\d|$",
        ),
    ]


def is_words(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(w, str) and "\0" not in w for w in value)


WORDS = Rule('a list of texts, such as ["rustc", "{source}"]', is_words)
TABLE = Rule("a table", lambda value: isinstance(value, dict))
ALIASES = {"c++": "cpp", "py": "python", "js": "javascript", "node": "javascript"}


def load_languages(root: Path | None) -> dict[str, Language]:
    """The languages by extension."""
    table = {language.name: language for language in built_in()}
    path = (root or Path()) / "judge.toml"
    stored = read_toml(path)
    check(stored, {"languages": TABLE}, path)
    for title, entry in stored.get("languages", {}).items():
        origin = f"{path}, [languages.{title}]"
        check({title: entry}, {title: TABLE}, path)
        check(entry, dict.fromkeys(("extensions", "compile", "run"), WORDS), origin)
        name = ALIASES.get(title.lower(), title.lower())
        if name not in table and not (entry.get("extensions") and entry.get("run")):
            raise JudgeError(f"{origin}: a new language needs extensions and run")
        if entry.get("run") == []:
            raise JudgeError(f"{origin}: run must name a command")
        changes: dict[str, Any] = {key: tuple(words) for key, words in entry.items()}
        # Moved to the end of the table, where its extensions win over built-in ones.
        table[name] = table.pop(name, Language(name, ()))._replace(**changes)
    return {
        "." + extension.lower().lstrip("."): language
        for language in table.values()
        for extension in language.extensions
    }
