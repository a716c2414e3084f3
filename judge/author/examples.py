"""Finds the examples in a Programmers statement: in input blocks, in a table or in its text."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from judge.author.files import pasted
from judge.author.statement import Block, Code, read_statement
from judge.author.tables import TableReader
from judge.model import Case, JudgeError
from judge.problem.values import as_json, parse_answer, parse_arguments

EFFICIENCY_NOTE = (
    "efficiency (효율성) is scored here: the site's limit for that is tighter "
    "and unpublished, so AC here does not promise those points"
)


class Examples(NamedTuple):
    style: str
    cases: list[Case]
    settings: Mapping[str, Any] = {}
    notes: tuple[str, ...] = ()
    site: str = "programmers"


def find_examples(text: str, origin: str) -> Examples:
    blocks = read_statement(text)
    for read in (from_stdin_blocks, from_tables, from_lines):
        if found := read(blocks, origin):
            return found._replace(notes=(EFFICIENCY_NOTE,) * ("효율성" in text) + found.notes)
    raise JudgeError(
        f"{origin}: found no examples. Copy the table under 입출력 예 with its header row "
        "(columns separated by tabs), or enter the cases with `judge add`"
    )


def from_stdin_blocks(blocks: list[Block], origin: str) -> Examples | None:
    halves: dict[str, dict[str, bytes]] = {}
    for label, block in pairwise(blocks):
        match = isinstance(label, str) and re.fullmatch(r"(입력|출력) *#(\d+)", label)
        if match and isinstance(block, Code):
            text = pasted(block.text.encode(), origin)
            halves.setdefault(match[2], {}).setdefault(match[1], text)
    for number, pair in halves.items():
        if "출력" not in pair:
            raise JudgeError(f"{origin}: 입력 #{number} has no 출력 #{number}")
    cases = [Case("", pair.get("입력", b""), pair["출력"]) for pair in halves.values()]
    return Examples("stdin", cases) if cases else None


def from_tables(blocks: list[Block], origin: str) -> Examples | None:
    reader = TableReader(origin)
    if not (table := reader.read(blocks)):
        return None
    return function_examples(*table)._replace(notes=tuple(dict.fromkeys(reader.notes)))


def from_lines(blocks: list[Block], origin: str) -> Examples | None:
    """Examples in running text: a line `입력: …` and then a line `출력: …`."""
    rows: list[list[Any]] = []
    for first, second in pairwise(block for block in blocks if isinstance(block, str)):
        given, result = re.match(r"입력 ?:(.*)", first), re.match(r"출력 ?:(.*)", second)
        if given and result:
            place = f"{origin}, example {len(rows) + 1}"
            arguments = parse_arguments(given[1].encode(), f"{place}, 입력")
            rows.append([*arguments, parse_answer(result[1].encode(), f"{place}, 출력")])
    if len(set(map(len, rows))) > 1:
        raise JudgeError(f"{origin}: the examples differ in their number of arguments")
    return function_examples([f"arg{n}" for n in range(1, len(rows[0]))], rows) if rows else None


def function_examples(names: list[str], rows: list[list[Any]]) -> Examples:
    cases = [Case("", b"".join(map(as_json, row[:-1])), as_json(row[-1])) for row in rows]
    return Examples("function", cases, {"parameters": names})
