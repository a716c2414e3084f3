"""What a user reads."""

import shlex

from rich.cells import cell_len


def test_a_failure_explains_itself_and_its_rerun_command_works(folder):
    folder.problem("print('1\\n2\\u200b\\t!')", [])
    folder.write({"testcases/sum/-[a] b.in": "the input", "testcases/sum/-[a] b.out": "1\n2"})
    report = folder.run("--time-limit", 3).stdout
    for part in ("the input", "line 2, column 1", r"2\u200b\t!", "1 line differs", "limits 3 s"):
        assert part in report
    rerun = shlex.split(report.partition("rerun")[2].splitlines()[0])
    again = folder.solution(*rerun[rerun.index("solutions/sum.py") :])
    assert (again["verdict"], again["time_limit"]) == ("WA", 3)


def test_output_and_names_stay_text(folder):
    folder.problem("print('[red]x[/red] \\x1b[2J :smile:')", name="[b]\x1b[31m")
    report = folder.run().stdout
    assert "\x1b" not in report
    assert r"[red]x[/red] \x1b[2J :smile:" in report
    assert r"solutions/[b]\x1b[31m.py" in report


def test_the_report_is_about_a_screen_however_much_fails(folder):
    folder.env["COLUMNS"] = "80"
    wide = "한글 " * 500
    folder.problem(f"print(('{wide}x\\n') * 20)", [(f"{wide}\n" * 20, f"{wide}y\n" * 20)] * 30)
    lines = folder.run().stdout.splitlines()
    assert len(lines) <= 40
    assert all(cell_len(line) <= 80 for line in lines if "한글" in line)
    assert any("…" in line and line.endswith("한글 x") for line in lines)
    assert any("and 25 more (25 WA)" in line for line in lines)


def test_many_passing_cases_collapse_unless_verbose(folder):
    folder.problem(cases=[("1 2", "3")] * 30)
    assert len(folder.run().stdout.splitlines()) == 3
    assert len(folder.run("-v").stdout.splitlines()) == 32


def test_colour_is_for_terminals_that_want_it(folder):
    folder.problem()
    folder.env.update(FORCE_COLOR="1", TERM="xterm", NO_COLOR="")
    assert "\x1b[" in folder.run().stdout
    folder.env["NO_COLOR"] = "1"
    assert "\x1b" not in folder.run().stdout


def test_a_case_without_an_answer_shows_the_output(folder):
    folder.problem(cases=[("4000 321", None)])
    assert "4321" in folder.run().stdout


def test_a_message_is_printed_once_and_what_is_cut_can_be_seen_whole(folder):
    folder.problem(
        "import sys\nprint(*range(1200), 'x' * 300, sep='\\n', file=sys.stderr)\nprint(4)"
    )
    report = folder.run().stdout
    assert report.count('expected "3"') == 1
    words = shlex.split(report.partition("see all")[2].splitlines()[0])
    assert "\n600\n" in folder.run(*words[words.index("debug") :]).stderr
    verbose = folder.run("-v").stdout
    assert " 999\n" in verbose and "201 more lines" in verbose
    folder.problem("print(4)")
    assert "see all" not in folder.run().stdout


def test_a_compile_error_is_printed_once(folder):
    folder.problem("int main() { return nothing; }", extension=".c")
    assert folder.run().stdout.count("error:") == 1
