"""One module a language. A new one needs only a place in BUILT_IN."""

from pathlib import Path

from judge.languages.base import Language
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
        table: list[Language] = [kind(config.root) for kind in BUILT_IN]
        for title, entry in config.languages.items():
            name = title.lower()
            known = (each for each in table if name in (each.name, *each.aliases))
            if language := next(known, None):
                table.remove(language)
            elif entry.get("extensions") and entry.get("run"):
                language = Language(config.root)
                language.name = name
            else:
                raise JudgeError(
                    f"{config.path}, [languages.{title}]: a new language needs extensions and run"
                )
            language.configure(entry)
            table.append(language)  # at the end, its extensions win over built-in ones
        self.by_extension = {suffix: each for each in table for suffix in each.extensions}

    def of(self, path: Path) -> Language:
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
