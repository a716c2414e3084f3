"""Lays out the explanation of one verdict."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from judge.model import Excerpt, Grade, Line
from judge.phrases import CUT, count
from judge.show.terminal import line, visible

LABEL_WIDTH = 12
MARKS = {"expected": "bold reverse green"}


def labelled(label: str, *parts: str | tuple[str, str]) -> Text:
    return line((f"  {label}".ljust(LABEL_WIDTH - 1) + " ", "dim"), *parts)


def explain(grade: Grade, rerun: str, width: int) -> Iterator[Text]:
    for excerpt in grade.excerpts:
        yield from excerpt_lines(excerpt, width - LABEL_WIDTH)
    if grade.hint:
        yield labelled("hint", (grade.hint, "yellow"))
    if rerun:
        yield labelled("rerun", rerun)


def excerpt_lines(excerpt: Excerpt, width: int) -> Iterator[Text]:
    digits = max((len(str(row.number)) for row in excerpt.lines if row.number), default=0)
    rows: list[list[str | tuple[str, str]]] = []
    if excerpt.cut_above:
        rows.append([(f"{CUT} {count(excerpt.cut_above, 'line')} above", "dim")])
    for row in excerpt.lines:
        gutter = f"{row.number:>{digits}} {'>' if row.marked else '│'} " if row.number else ""
        before, marked, after = fit(row, width - len(gutter))
        rows.append(
            [(gutter, "dim"), before, (marked, MARKS.get(excerpt.title, "bold reverse red")), after]
        )
    if excerpt.cut_below:
        rows.append([(f"{CUT} {count(excerpt.cut_below, 'more line')}", "dim")])
    if not rows:
        rows.append([("(empty)", "dim")])
    for index, parts in enumerate(rows):
        yield labelled("" if index else excerpt.title, *parts)


def fit(row: Line, width: int) -> tuple[str, str, str]:
    """Cut a line to the width, keeping the marked part in view."""
    marked = visible(row.marked) if row.marked.strip(" ") else "·" * len(row.marked)
    before, after = visible(row.before), visible(row.after)
    if not marked:
        return cut(before, width), "", ""
    marked = cut(marked, max(width * 2 // 3, width - cell_len(before + after)))
    spare = width - cell_len(marked)
    before = cut(before[::-1], max(spare // 2, spare - cell_len(after)))[::-1]
    return before, marked, cut(after, spare - cell_len(before))


def cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + CUT
