"""One module a language. A new one needs only a place in BUILT_IN."""

import os
from functools import partial
from pathlib import Path

from judge.languages.base import Program
from judge.languages.c import C
from judge.languages.cpp import Cpp
from judge.languages.java import Java
from judge.languages.javascript import JavaScript
from judge.languages.python import Python
from judge.model import JudgeError
from judge.problem.settings import Config

BUILT_IN = (Python, Cpp, C, Java, JavaScript)


class Languages:
    """The built-in languages, with those that judge.toml adds or changes."""

    def __init__(self, config: Config) -> None:
        changed = {each.name: each for each in map(partial(configured, config), config.languages)}
        # Those of judge.toml come last, so that their extensions win.
        table = [*(each for each in BUILT_IN if each.name not in changed), *changed.values()]
        self.by_extension = {suffix: each for each in table for suffix in each.extensions}

    def of(self, path: Path) -> type[Program]:
        if language := self.by_extension.get(path.suffix.lower()):
            return language
        known = " ".join(self.by_extension)
        raise JudgeError(f"{path} has an unknown extension (known: {known}; judge.toml adds more)")

    def extension_for(self, wanted: str, origin: object = "--lang") -> str:
        """For a value of lang, which is an extension or a name."""
        wanted = wanted.lower().lstrip(".")
        for extension, language in self.by_extension.items():
            if wanted in (extension[1:], language.name, *language.aliases):
                return extension
        known = ", ".join(extension[1:] for extension in self.by_extension)
        raise JudgeError(f"{origin}: {wanted} is not a known language; choose one of {known}")


def configured(config: Config, title: str) -> type[Program]:
    """A table of judge.toml, as a subclass of the language that it changes."""
    name, table = title.lower(), config.languages[title]
    known = next((each for each in BUILT_IN if name in (each.name, *each.aliases)), Program)
    if known is Program and not (table.get("extensions") and table.get("run")):
        raise JudgeError(
            f"{config.path}, [languages.{title}]: a new language needs extensions and run"
        )

    extensions, template = table.get("extensions", known.extensions), table.get("template")
    suffixes = ["." + each.lower().lstrip(".") for each in extensions]
    attributes = {
        "name": known.name or name,
        "extensions": suffixes,
        "file_name": known.file_name or f"judge_source{suffixes[0]}",
        "compiler": table.get("compile", known.compiler),
        "runner": table.get("run", known.runner),
        "own_template": template and config.root / os.path.expanduser(template),
        "root": config.root,
    }
    return type(known.__name__, (known,), attributes)
