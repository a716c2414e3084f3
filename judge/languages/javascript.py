"""JavaScript, on Node.js."""

import json
from pathlib import Path
from typing import Any

from judge.languages.base import DRIVERS, Command, Program, driver_files

CHECK = ("node", "--check", "{source}")
# Otherwise a newer Node.js than the sites' would take a file with `import` for a module.
PACKAGE = {"package.json": '{"type": "commonjs"}'}
PROBE_ENV = {"NODE_OPTIONS": f'--require "{DRIVERS / "probe.js"}"'}

STDIN_TEMPLATE = """\
const lines = require("fs").readFileSync(0, "utf8").trimEnd().split("\\n");
"""
FUNCTION_TEMPLATE = """\
function solution(PARAMETERS) {
    let answer = 0;
    return answer;
}
"""


class JavaScript(Program):
    name = "javascript"
    aliases = ("js", "node")
    extensions = (".js",)
    file_name = "judge_source.js"  # call.js loads it
    runner = (
        *("node", f"--stack-size={64000 if Program.on_macos else 65536}"),
        *("--require", str(DRIVERS / "like_linux.js"), "{source}"),
    )
    install = "Node.js (apt install nodejs; on macOS, brew install node)"
    smallest_program = "console.log();\n"
    has_large_runtime = has_jit = True
    probe_env = PROBE_ENV
    stdin_template = STDIN_TEMPLATE
    function_template = FUNCTION_TEMPLATE
    out_of_memory = r"heap out of memory|Array buffer allocation failed"
    uncaught = r"(?m)^((?:\w*Error\b|FATAL ERROR: ).*)$|^Node\.js v\d"
    noise = r"\s+at .*(node:|\b(call|like_linux)\.js)|Node\.js v\d|$"

    def prepare(self) -> Path:
        files = {self.file_name: self.code, **PACKAGE, **driver_files("call.js")}
        return self.compiled(files, self.expand(self.compiler, [self.file_name]))

    def check_syntax(self) -> None:
        if not self.compiler:
            command = self.expand(CHECK, [self.file_name])
            self.compiled({self.file_name: self.code, **PACKAGE}, command)

    def run_command(self, file: str = "") -> Command:
        return super().run_command("call.js" if self.is_called else file)

    def encode_arguments(self, arguments: list[Any]) -> bytes:
        return json.dumps(arguments).encode()
