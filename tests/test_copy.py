"""`judge copy`."""

import sys
import types

import pytest

from judge.commands.copy import to_clipboard
from judge.model import JudgeError
from tests.support import ADD, on_linux


def test_print_writes_the_exact_source_and_nothing_else(folder):
    source = f"# 합\r\n{ADD}".encode()
    folder.problem(source, name="baekjoon_1000")
    folder.write({"solutions/baekjoon_1000.alt.py": ADD})
    with (folder / "out").open("wb") as out:
        assert folder.start("copy", "1000", "--print", stdout=out).wait() == 0
    assert (folder / "out").read_bytes() == source
    assert "acmicpc.net/submit/1000" in folder.run("copy", "1000", "--print").stderr


@pytest.mark.parametrize(
    ("name", "extension", "source", "says"),
    [
        (
            "baekjoon_1",
            ".py",
            f"{ADD}def unused():\n    import numpy",
            "baekjoon_1.py:3: the site does not provide the module numpy",
        ),
        ("baekjoon_1", ".py", "print(4)", "WA"),
        (
            "programmers_1",
            ".py",
            "import numpy\ndef solve(): pass",
            "the site calls a top-level solution",
        ),
        (
            "baekjoon_1",
            ".cpp",
            '#include "stdio.h"\n#include "mine.h"\nint main() {}',
            "baekjoon_1.cpp:2: the site does not have",
        ),
        ("baekjoon_1", ".js", 'require("./lib")', "baekjoon_1.js:1: the site does not have"),
        (
            "baekjoon_1",
            ".java",
            "\nclass A { public static void main(String[] a) {} }",
            "line 2: the site runs the class Main",
        ),
    ],
)
def test_a_failed_check_copies_nothing_unless_forced(name, extension, source, says, folder):
    folder.problem(source, name=name, extension=extension)
    run = folder.run("copy", name, "--print")
    assert (run.returncode, run.stdout) == (1, "")
    assert says in run.stderr
    assert folder.run("copy", name, "--print", "--force").stdout == source


def test_copy_wants_one_solution(folder):
    folder.problem()
    folder.write({"solutions/sum.cpp": ""})
    assert "solutions/sum.cpp\n  solutions/sum.py" in folder.run("copy", "sum").stderr


@on_linux
def test_without_a_clipboard_it_does_not_claim_to_have_copied(folder):
    folder.problem()
    folder.env.update(DISPLAY="", WAYLAND_DISPLAY="", PATH=str(folder / "nothing"))
    run = folder.run("copy", "sum")
    assert (run.returncode, "--print" in run.stderr, "copied" in run.stdout) == (2, True, False)


def test_a_clipboard_that_fails_in_silence_is_noticed(monkeypatch):
    clipboard = types.SimpleNamespace(
        copy=len, paste=lambda: "old", PyperclipException=RuntimeError
    )
    monkeypatch.setitem(sys.modules, "pyperclip", clipboard)
    to_clipboard("old")
    with pytest.raises(JudgeError):
        to_clipboard("new")
