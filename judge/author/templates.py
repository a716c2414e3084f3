"""The first text of a solution and of a problem.toml."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from judge.find.sites import SITES, site_named_in
from judge.model import Settings


class Template(NamedTuple):
    stdin: str
    function: str = ""  # PARAMETERS and RESULT are filled in
    types: tuple[str, ...] = ()  # a long, a string, a boolean, and a list of {}


TEMPLATES = {
    "python": Template(
        """\
import sys

input = sys.stdin.readline


def main():
    pass


if __name__ == "__main__":
    main()
""",
        """\
def solution(PARAMETERS):
    answer = 0
    return answer
""",
    ),
    "cpp": Template(
        """\
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
}
""",
        """\
#include <bits/stdc++.h>
using namespace std;

RESULT solution(PARAMETERS) {
    RESULT answer{};
    return answer;
}
""",
        ("long long", "string", "bool", "vector<{}>"),
    ),
    "c": Template(
        """\
#include <stdio.h>

int main(void) {
    return 0;
}
"""
    ),
    "java": Template(
        """\
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    }
}
""",
        """\
import java.util.*;

class Solution {
    public RESULT solution(PARAMETERS) {
        throw new UnsupportedOperationException("not written yet");
    }
}
""",
        ("long", "String", "boolean", "{}[]"),
    ),
    "javascript": Template(
        """\
const lines = require("fs").readFileSync(0, "utf8").trimEnd().split("\\n");
""",
        """\
function solution(PARAMETERS) {
    let answer = 0;
    return answer;
}
""",
    ),
}


class Signature(NamedTuple):
    """Each parameter's example values by its name, and the example results."""

    parameters: Mapping[str, list[Any]] = {}
    results: tuple[Any, ...] = ()


def type_of(examples: list[Any], types: tuple[str, ...]) -> str:
    long, string, boolean, list_of = types
    kinds = set(map(type, examples))
    if list in kinds:
        items = [item for value in examples if isinstance(value, list) for item in value]
        return list_of.format(type_of(items, types))
    for kind, name in ((str, string), (float, "double"), (bool, boolean)):
        if kind in kinds:
            return name
    return long if any(type(n) is int and abs(n) >= 2**31 for n in examples) else "int"


def solution_text(language: str, style: str, signature: Signature) -> str:
    template = TEMPLATES.get(language, Template(""))
    if style == "stdin":
        return template.stdin
    text, declared = template.function, list(signature.parameters)
    if template.types:
        text = text.replace("RESULT", type_of(list(signature.results), template.types))
        declared = [f"{type_of(signature.parameters[n], template.types)} {n}" for n in declared]
    return text.replace("PARAMETERS", ", ".join(declared))


def setting(key: str, value: Any) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def settings_text(problem: str, chosen: Mapping[str, Any]) -> str:
    """The chosen settings, and the commonest others as comments that show their defaults."""
    site = site_named_in(problem)
    defaults = Settings(**(SITES[site].defaults if site else {}))
    notes = {
        "time_limit": "seconds of CPU time",
        "memory_limit": "MB",
        "style": '"stdin", or "function" to call solution(...)',
        "tolerance": "for answers with decimals",
    }
    if site and SITES[site].allowances:
        notes["extra_time"] = "false where the problem says 추가 시간 없음"
    shown = defaults._replace(tolerance=1e-6)._asdict()
    lines = [setting(key, value) for key, value in chosen.items()]
    lines += ["# Remove a line's # to change that setting."]
    lines += [
        f"# {setting(k, shown[k]):<22}# {note}" for k, note in notes.items() if k not in chosen
    ]
    return "\n".join(lines) + "\n"
