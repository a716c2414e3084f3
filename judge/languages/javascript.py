"""JavaScript, on Node.js."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from types import MappingProxyType
from typing import Any

from judge.languages.base import (
    DRIVERS,
    Command,
    Entry,
    Language,
    Program,
    Role,
    Source,
    driver_files,
    line_at,
)
from judge.model import Finding
from judge.process.pool import Pool

CHECK = ("node", "--check", "{source}")
# Otherwise a package.json above the cache could turn every solution into a module.
PACKAGE = {"package.json": "{}"}
LOCAL_MODULE = r"""(?m)^(?:(?!//).)*\brequire\(\s*["'`]([./][^"'`]*)"""

STDIN_TEMPLATE = """\
const lines = require("fs").readFileSync(0, "utf8").trimEnd().split("\\n");
"""
FUNCTION_TEMPLATE = """\
function solution(PARAMETERS) {
    let answer = 0;
    return answer;
}
"""


class JavaScript(Language):
    name = "javascript"
    aliases = ("js", "node")
    extensions: tuple[str, ...] = (".js",)
    run: Command = (
        *("node", f"--stack-size={64000 if Language.on_macos else 65536}"),
        *("--require", str(DRIVERS / "like_linux.js"), "{source}"),
    )
    install = "Node.js (apt install nodejs; on macOS, brew install node)"
    smallest_program = "console.log();\n"
    has_large_runtime = True
    has_jit = True
    stdin_template = STDIN_TEMPLATE
    function_template = FUNCTION_TEMPLATE
    function_entry = Entry("solution(...)", r"\bsolution\s*[(=]")
    out_of_memory = r"heap out of memory|Array buffer allocation failed"
    crash = r"(?m)^(\w*Error\b.*)$|^Node\.js v\d"
    noise = r"\s+at .*(node:|\bcall\.js)|Node\.js v\d|$"

    probe_env = MappingProxyType({"NODE_OPTIONS": f'--require "{DRIVERS / "probe.js"}"'})

    def prepare(self, pool: Pool, source: Source) -> Path:
        if source.role is Role.HELPER:  # its failures must not wait for a case
            self.check(pool, source)
        name = self.file_name(source)
        files = {name: source.code, **PACKAGE, **driver_files("call.js")}
        return self.compiled(pool, source, files, self.expand(self.compile, [name]))

    def check_syntax(self, pool: Pool, program: Program) -> None:
        self.check(pool, program.source)

    def check(self, pool: Pool, source: Source) -> None:
        if not self.compile:
            name = self.file_name(source)
            self.compiled(pool, source, {name: source.code, **PACKAGE}, self.expand(CHECK, [name]))

    def file_name(self, source: Source) -> str:
        return "judge_source.js"  # call.js loads it

    def file_to_run(self, source: Source) -> str:
        return "call.js" if source.is_called else self.file_name(source)

    def encode_arguments(self, arguments: list[Any]) -> bytes:
        return json.dumps(arguments).encode()

    def site_faults(self, pool: Pool, source: Source) -> Iterator[Finding]:
        for found in re.finditer(LOCAL_MODULE, source.code):
            line = line_at(source.code, found.start())
            yield Finding(line, f"the site does not have the local module {found[1]}")
        yield from super().site_faults(pool, source)
