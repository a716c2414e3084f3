"""Cases as people have them: beside a lone file, or as a contest published them."""

import pytest

from tests.support import ADD


def pairs(*names, answer="3"):
    return {f"{n}.in": "1 2" for n in names} | {f"{n}.out": answer for n in names}


@pytest.mark.parametrize(
    ("files", "names", "says"),
    [
        (pairs("1", "2", "deep/3"), ["1", "2"], "cases beside 1000.py"),
        (pairs("1000", "1000-2", "10001", "1"), ["1000", "1000-2"], "cases beside"),
        ({**pairs("1001", answer="9"), "1001.cpp": "", **pairs("x")}, ["x"], "cases beside"),
        ({**pairs("test/sample-1"), "input.txt": ""}, ["sample-1"], "cases in test/"),
    ],
)
def test_a_lone_file_finds_its_own_cases(files, names, says, folder):
    folder.write({"1000.py": ADD, **files})
    assert [case["name"] for case in folder.solution("1000.py")["cases"]] == names
    run = folder.run("1000.py")
    assert (run.returncode, says in run.stdout) == (0, True)


def test_every_command_takes_a_lone_file_and_a_site(folder):
    generator = "import random\nprint(random.randint(1, 9), 0)"
    folder.write(
        {"1000.py": "print(3)", "generator.py": generator, "reference.py": ADD, **pairs("1000")}
    )
    assert folder.solution("1000.py", "--site", "baekjoon")["time_limit"] == 8
    assert folder.run("debug", "1000.py").stdout == "3\n"
    assert "submit/1000" in folder.run("copy", "1000.py", "--print", "--site", "baekjoon").stderr
    assert folder.run("stress", "1000.py", "--seed", 1).returncode == 1
    assert folder.verdicts("1000.py") == ["AC", "WA"]


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("sample_input.txt", "sample_output.txt"),
        ("in1.txt", "ans1.txt"),
        ("in/7.txt", "out/7.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("in/7.in", "out/7.out"),
        ("task.in.1", "task.out.1"),
        ("check-in/bigInput.txt", "check-in/bigAnswer.txt"),
        ("tests/01", "tests/01.a"),
    ],
)
def test_downloaded_data_is_paired_by_one_rule(given, answer, folder):
    others = {
        "in9.txt": "",
        "notes/02": "",
        "gen_in.py": "",
        "gen_out.py": "",
        "main.txt": "",
        "maout.txt": "",
    }
    folder.write({"solutions/sum.py": ADD})
    folder.write(
        {f"testcases/sum/{n}": t for n, t in {given: "1 2", answer: "3", **others}.items()}
    )
    assert folder.verdicts() == ["AC"]


def test_no_cases_names_what_was_passed_over_and_an_archive(folder):
    folder.write(
        {"solutions/sum.py": ADD, "testcases/sum/in1.txt": "", "testcases/sum/right1.txt": ""}
    )
    assert "passed over: in1.txt, right1.txt" in folder.run("sum").stdout
    folder.write({"testcases/sum/data.zip": b"PK\3\4\0\0"})
    for words in (
        ["sum"],
        ["sum", "--cases", "testcases/sum/data.zip"],
        ["add", "sum", "--input", "testcases/sum/data.zip"],
    ):
        run = folder.run(*words)
        assert (run.returncode, "data.zip is an archive: unpack it" in run.stdout + run.stderr) == (
            2,
            True,
        )
