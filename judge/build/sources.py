"""The little that must be read off a C, C++ or Java source before it is compiled."""

import os
import re
from pathlib import Path

INCLUDE = r'(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n\0]+)'
COMMENT_OR_TEXT = r'''(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\''''


def local_headers(path: Path, source: bytes) -> dict[Path, bytes]:
    """The files that a C or C++ source includes from its own folder, directly or not."""
    headers: dict[Path, bytes] = {}
    unread = [(path.parent, source)]
    for folder, text in unread:
        for name in re.findall(INCLUDE, os.fsdecode(text)):
            for header in (folder / name, path.parent / name):
                if os.path.isfile(header) and (real := header.resolve()) not in headers:
                    headers[real] = real.read_bytes()
                    unread.append((real.parent, headers[real]))
    return headers


def bare_code(source: bytes) -> str:
    """C-like source without its comments and strings, on the same lines."""
    text = source.decode(errors="replace")
    return re.sub(COMMENT_OR_TEXT, lambda match: " " + "\n" * match[0].count("\n"), text)


def java_file_name(source: bytes) -> str:
    """javac wants a file to be named after its public top-level class."""
    code = bare_code(source)
    for match in re.finditer(
        r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)", code
    ):
        if code.count("{", 0, match.start()) == code.count("}", 0, match.start()):
            return f"{match[1]}.java"
    return "JudgeSource.java"


def java_entry_fault(source: bytes, wanted_class: str) -> str:
    """Why a site that runs this class by name would not find it, if so."""
    code = bare_code(source)
    public_class = java_file_name(source).removesuffix(".java")
    if wrong := re.search(r"\bpackage\s", code):
        cure = "remove the package declaration"
    elif public_class != "JudgeSource" and public_class != wanted_class:
        wrong = re.search(rf"\b{re.escape(public_class)}\b", code)
        cure = f"rename {public_class} to {wanted_class}"
    elif not re.search(rf"\b(class|interface|enum|record)\s+{wanted_class}\b", code):
        wrong, cure = re.search(r"\bclass\b", code), f"name the class with main {wanted_class}"
    else:
        return ""
    line = code.count("\n", 0, wrong.start() if wrong else 0) + 1
    return f"line {line}: the site runs the class {wanted_class}, so {cure}"
