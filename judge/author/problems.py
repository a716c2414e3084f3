"""Starts a problem: its name, its problem.toml and its first solution file."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from judge.author import files
from judge.author.templates import TEMPLATES, Signature, setting, settings_text, solution_text
from judge.build.calls import DRIVER_BY_LANGUAGE
from judge.build.languages import Language, load_languages
from judge.build.overrides import ALIASES
from judge.find.settings import load_settings, read_toml
from judge.find.sites import SITES
from judge.find.workspace import Workspace, find_root, is_labelled
from judge.model import JudgeError

NO_SIGNATURE = Signature()


class Started(NamedTuple):
    folder: Path
    solution: Path
    written: list[Path]
    unapplied: list[str]  # lines that belong in a problem.toml that the user has edited


def open_workspace() -> Workspace:
    """The current workspace; if there is none, this folder is about to become one."""
    return Workspace(find_root() or Path())


def name_from_url(url: str) -> str | None:
    for name, site in SITES.items():
        if match := re.match(rf"(?:https?://)?(?:[\w-]+\.)*{site.problem_url}", url):
            return f"{name}_{match[1]}"
    return None


def problem_named(text: str) -> str:
    name = name_from_url(text.strip())
    if not name and "://" in text:
        raise JudgeError(f"{text} is no problem page of {', '.join(SITES)}: give a name instead")
    return files.checked_name(name or text)


def choose_language(workspace: Workspace, wanted: str | None) -> tuple[str, Language]:
    """The extension and language for a value of --lang."""
    languages = load_languages(workspace.root)
    wanted = (wanted or "py").lower().lstrip(".")
    for extension, language in languages.items():
        if extension == f".{wanted}" or language.name == ALIASES.get(wanted, wanted):
            return extension, language
    known = ", ".join(extension[1:] for extension in languages)
    raise JudgeError(f"--lang: {wanted} is none of {known}")


def start_problem(
    problem: str,
    lang: str | None,
    settings: Mapping[str, Any],
    signature: Signature = NO_SIGNATURE,
) -> Started:
    """Write what is missing. Only a template that is still as we wrote it is ever replaced."""
    workspace = open_workspace()
    folder = workspace.folder_of(problem)
    extension, language = choose_language(workspace, lang)
    solution = workspace.root / "solutions" / f"{problem}{extension}"
    languages = load_languages(workspace.root)
    for found in workspace.solutions_of([problem]):
        theirs = languages.get(found.path.suffix.lower())
        if theirs and not is_labelled(found) and (not lang or theirs == language):
            solution, language = found.path, theirs
            break

    toml = folder / "problem.toml"
    toml_is_ours = is_untouched(toml, settings_text(problem, {}))
    old_style = load_settings(problem, folder, {}, check_files=False).style
    style = settings.get("style", old_style) if toml_is_ours else old_style
    if style == "function" and language.name in TEMPLATES.keys() - DRIVER_BY_LANGUAGE:
        raise JudgeError(
            f"{problem} calls solution(...), which is not supported in {language.name}"
        )

    texts = {}
    if toml_is_ours and (settings or not toml.exists()):
        texts[toml] = settings_text(problem, settings)
    template = solution_text(language.name, style, signature)
    if not solution.exists() or (
        (blank := solution_text(language.name, old_style, NO_SIGNATURE)) != template
        and is_untouched(solution, blank)
    ):
        texts[solution] = template
    for path, text in texts.items():
        files.replace(path, text.encode(), new=not path.exists())
    stored = read_toml(toml)
    unapplied = [setting(key, value) for key, value in settings.items() if stored.get(key) != value]
    return Started(folder, solution, list(texts), unapplied)


def is_untouched(path: Path, template: str) -> bool:
    return not path.exists() or path.read_bytes() == template.encode()
