"""What a terminal shows while the judge works, as an emulator of one draws it."""

import os
import pty
import select
from contextlib import contextmanager

import pyte
import pytest

from tests.support import ADD, wait_until


@contextmanager
def on_screen(folder, columns, *words):
    """Yields a function that waits until the screen holds a text, and returns the screen."""
    ours, theirs = pty.openpty()
    screen = pyte.Screen(columns, 40)
    stream = pyte.ByteStream(screen)

    def text():
        while select.select([ours], [], [], 0.02)[0]:
            stream.feed(os.read(ours, 65536))
        return "\n".join(" ".join(row.split()) for row in screen.display).strip()

    def seen(*parts):
        shown = ""

        def arrived():
            nonlocal shown
            shown = text()
            return all(part in shown for part in parts)

        wait_until(arrived)
        return shown

    folder.env.update(TERM="xterm-256color", COLUMNS=str(columns), LINES="40")
    with folder.start(*words, stdin=theirs, stdout=theirs, stderr=theirs) as judge:
        try:
            yield seen
        finally:
            judge.terminate()
            judge.wait()
            os.close(ours)
            os.close(theirs)


def waiting_for(path, condition):
    wait = (
        f"for _ in range(9000):\n    if not ({condition}) or os.path.exists({str(path)!r}): break"
    )
    return f"import os, time\n{wait}\n    time.sleep(0.01)\n"


@pytest.mark.parametrize(("columns", "no_colour"), [(60, ""), (80, "1"), (120, "")])
def test_rows_appear_as_cases_end_and_a_running_case_shows_its_time(columns, no_colour, folder):
    go = folder / "go"
    folder.problem(f"n = input()\n{waiting_for(go, 'n == str(2)')}", [], "time_limit = 50", "문제")
    cases = {"느린.in": "2", "빠른.in": "1", "느린.out": "", "빠른.out": ""}
    folder.write({f"testcases/문제/{name}": text for name, text in cases.items()})
    folder.env["NO_COLOR"] = no_colour
    with on_screen(folder, columns, "-j", 2) as seen:
        assert "AC 느린" not in seen("AC 빠른", "느린", " s of 50 s")
        go.touch()
        end = seen("1 of 1 solution accepted")
    assert [row.split()[1] for row in end.splitlines()[:4]] == [
        "solutions/문제.py",
        "time",
        "느린",
        "빠른",
    ]
    assert len(end.splitlines()) == 5


def test_the_failure_is_seen_while_its_cause_is_looked_for(folder):
    go = folder / "go"
    folder.problem(waiting_for(go, "'JUDGE_PROBE' in os.environ") + "n = 0\n1 / n")
    folder.patch("from judge.tools.explain import trials\ntrials.IDLE_S = 99")
    with on_screen(folder, 80) as seen:
        seen("ZeroDivisionError", "1 / n", "looking for the cause")
        go.touch()
        end = seen("cause n = 0", "accepted")
    assert (end.count("ZeroDivisionError"), "looking" in end) == (1, False)


def test_watch_starts_with_the_last_save_and_shows_the_latest_run_only(folder):
    folder.problem("print(4)")
    folder.problem(name="other")
    os.utime(folder / "solutions/other.py", (1, 1))
    with on_screen(folder, 80, "--watch") as seen:
        assert "other" not in seen("WA solutions/sum.py", "watching")
        folder.problem(ADD)
        assert "WA" not in seen("AC solutions/sum.py", "watching")
