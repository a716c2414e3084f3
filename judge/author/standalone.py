"""Whether a file can be pasted into its site as it is."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from judge.build.sources import bare_code
from judge.find.sites import site_of
from judge.model import Settings

Fault = tuple[int, str]  # a line number and what is wrong there

ENTRY_POINTS = {
    ("python", "function"): (r"(?m)^(def +solution\b|solution *[=:])", "a top-level solution(...)"),
    ("cpp", "function"): (r"\bsolution\s*\(", "solution(...)"),
    ("java", "function"): (r"(?s)\bclass\s+Solution\b.*\bsolution\s*\(", "Solution.solution(...)"),
    ("javascript", "function"): (r"\bsolution\s*[(=]", "solution(...)"),
    ("cpp", "stdin"): (r"\bmain\s*\(", "main()"),
    ("c", "stdin"): (r"\bmain\s*\(", "main()"),
    ("java", "stdin"): (r"\bmain\s*\(", "main(...)"),
}


def faults(path: Path, source: bytes, language: str, settings: Settings) -> Iterator[str]:
    text = source.decode("utf-8-sig", errors="replace")
    if language == "python":
        found = foreign_imports(source, site_of(settings).python_packages)
    else:
        found = local_files(path, text)
    for line, fault in sorted(found):
        yield f"{path}:{line}: {fault}"
    if entry := ENTRY_POINTS.get((language, settings.style)):
        pattern, name = entry
        if not re.search(pattern, text if language == "python" else bare_code(source)):
            yield f"{path}: the site calls {name}, which the file does not define"


def foreign_imports(source: bytes, packages: tuple[str, ...]) -> Iterator[Fault]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError) as error:
        yield getattr(error, "lineno", 0) or 1, f"its imports cannot be checked: {error.args[0]}"
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [alias.name for alias in node.names]
            if isinstance(node, ast.ImportFrom):
                modules = ["." * node.level + (node.module or "")]
            for module in modules:
                if module.partition(".")[0] not in {*sys.stdlib_module_names, *packages}:
                    yield node.lineno, f"the site does not provide the module {module}"


def local_files(path: Path, text: str) -> Iterator[Fault]:
    for number, line in enumerate(text.split("\n"), 1):
        include = re.match(r'\s*#\s*include\s*"([^"\0]+)"', line)
        # "stdio.h" in quotes is the standard header, unless there is such a file here.
        if include and not is_standard_header(path, include[1]):
            yield number, f"the site does not have the local header {include[1]}"
        if require := re.match(r"""(?:(?!//).)*\brequire\(\s*["'`]([./][^"'`]*)""", line):
            yield number, f"the site does not have the local module {require[1]}"


def is_standard_header(path: Path, name: str) -> bool:
    c_headers = (
        "assert ctype float inttypes limits math memory stdbool stdint stdio stdlib string time"
    )
    known = "." not in name or name.removesuffix(".h") in (*c_headers.split(), "bits/stdc++")
    return known and not (path.parent / name).exists()
