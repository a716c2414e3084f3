"""Compiling, the cache, and judge.toml."""

import os
import subprocess

import pytest

from judge.build import cache
from judge.build.languages import DRIVERS
from judge.build.precompiled import BUILDS_WITHOUT, leading_includes
from judge.model import Settings
from judge.session import Options, Session
from tests.support import ADD, need

THREE = '#include <stdio.h>\nint main() { printf("3"); }\n'


@pytest.fixture
def compilations(folder):
    """Makes CXX a wrapper that logs its calls."""
    folder.write({"cxx": '#!/bin/sh\necho "$@" >> "$0.log"\nexec g++ "$@"\n'})
    (folder / "cxx").chmod(0o755)
    folder.env["CXX"] = f'"{folder / "cxx"}"'
    return lambda: (folder / "cxx.log").read_text(encoding="utf-8").splitlines()


def test_the_cache_is_keyed_by_content_and_compiler(folder, compilations):
    folder.problem(THREE, [("", "3")] * 3, extension=".cpp")
    assert folder.verdicts() == folder.verdicts() == ["AC"] * 3
    assert len(compilations()) == 1
    source = folder / "solutions/sum.cpp"
    before = source.stat()
    source.write_text(THREE.replace("3", "4"))
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert folder.verdicts() == ["WA"] * 3
    os.utime(folder / "cxx", (1, 1))
    folder.run()
    assert len(compilations()) == 3


def edit(folder, body):
    """Judge a new version of a C++ solution."""
    source = f"#include <cstdio>\n#include <utility>\nint main() {{\n{body}\n}}"
    folder.problem(source, extension=".cpp")
    return folder.solution()


def test_a_file_that_is_being_edited_gets_its_headers_precompiled(folder, compilations):
    folder.env["XDG_CACHE_HOME"] = str(folder / "cache")
    for version in range(BUILDS_WITHOUT + 1):
        assert not list(folder.path.rglob("*.gch"))
        assert edit(folder, f'puts("3"); // {version}')["verdict"] == "AC"
    (precompiled,) = folder.path.rglob("*.gch")
    assert edit(folder, 'puts("4");')["verdict"] == "WA"
    assert f"-include {precompiled.with_suffix('')}" in compilations()[-1]
    assert len(compilations()) == BUILDS_WITHOUT + 3
    assert edit(folder, "undeclared;")["message"].startswith("solutions/sum.cpp:4:1: error")

    precompiled.write_bytes(precompiled.read_bytes()[:4096])
    assert edit(folder, 'puts("3");')["verdict"] == "AC"


@pytest.mark.parametrize(
    ("source", "headers"),
    [
        (
            "// 풀이\r\n/* a\n*/\n#include<map> // x\n# include <bits/stdc++.h>\n",
            "map bits/stdc++.h",
        ),
        ("#include <map>\n#define NDEBUG\n#include <cassert>\n", "map"),
        ('#pragma GCC optimize("O3")\n#include <map>\n', ""),
        ("/* a */ int x; /* b */\n#include <map>\n", ""),
        ("// continued \\\n#include <map>\n", ""),
        ("#include <map> #include <set>\n", ""),
        ("#include <atcoder/all>\n#include <map>\n", ""),
    ],
)
def test_only_what_the_compiler_reads_first_is_precompiled(source, headers):
    wanted = "".join(f"#include <{header}>\n" for header in headers.split())
    assert leading_includes(source.encode()).decode() == wanted


def test_solutions_with_the_same_imports_earn_their_preloading_together(folder):
    folder.write({"a.py": "import heapq", "b.py": "import re", "c.py": "from heapq import *"})
    with Session(Options()) as session:
        built = [session.builder.contestant(folder / f"{n}.py", Settings(), cases=6) for n in "abc"]
    assert [each.program.script.preload for each in built] == [(), (), ("heapq",)]


def test_several_judges_can_build_at_once(folder):
    folder.problem(THREE + "// never built before", extension=".cpp")
    judges = [folder.start(stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [judge.wait() for judge in judges] == [0, 0, 0]


def test_pruning_drops_the_oldest_and_spares_those_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(cache, "MAX_BYTES", 250)
    entries = [
        cache.cached(n, lambda draft: (draft / "program").write_bytes(bytes(100))) for n in range(3)
    ]
    cache.prune()
    assert all(entry.exists() for entry in entries)
    for age, entry in enumerate(entries):
        os.utime(entry, (age, age))
    cache.prune()
    assert set(tmp_path.iterdir()) == set(entries[1:])


def test_a_missing_compiler_is_named_and_others_are_still_judged(folder):
    folder.problem()
    folder.write({"solutions/sum.fast.cpp": THREE})
    folder.env.update(PATH=str(folder / "nothing"), CXX="")
    python, cpp = folder.solutions()
    assert (python["verdict"], cpp["verdict"]) == ("AC", "JE")
    assert "install g++" in cpp["message"]


def test_judge_toml_changes_flags_and_adds_languages(folder):
    need("g++")
    folder.problem('#include <cstdio>\nint main() { printf("%d", ANSWER); }', extension=".cpp")
    folder.write({"solutions/sum.sh": "read a b; echo $((a + b))"})
    folder.write(
        {
            "judge.toml": """
[languages.cpp]
compile = ["g++", "-DANSWER=3", "{source}", "-o", "{binary}"]
[languages.shell]
extensions = [".sh"]
run = ["sh", "{source}"]
"""
        }
    )
    assert [solution["verdict"] for solution in folder.solutions()] == ["AC", "AC"]


@pytest.mark.parametrize(
    ("toml", "says"),
    [
        ("[language.cpp]", "did you mean languages?"),
        ("[languages.rust]\nrun = ['x']", "needs extensions and run"),
        ("[languages.cpp]\ncompile = 'g++'", "compile must be a list"),
    ],
)
def test_a_bad_judge_toml_is_named(toml, says, folder):
    folder.problem(ADD)
    folder.write({"judge.toml": toml})
    run = folder.run()
    assert run.returncode == 2
    assert "judge.toml" in run.stderr and says in run.stderr


def test_only_baekjoon_insists_on_main(folder):
    source = "public class Adder { public static void main(String[] a) { System.out.println(3); } }"
    folder.problem(source, name="baekjoon_1", extension=".java")
    folder.problem(source, name="other", extension=".java")
    baekjoon, other = folder.solutions()
    assert (baekjoon["verdict"], other["verdict"]) == ("CE", "AC")
    assert "rename Adder to Main" in baekjoon["message"]


def test_the_stand_in_for_the_bits_header_compiles(folder):
    source = (
        f'#include "{DRIVERS}/include/bits/stdc++.h"\nint main() {{ std::cout << std::gcd(6, 9); }}'
    )
    folder.problem(source, extension=".cpp")
    assert folder.verdicts() == ["AC"]
