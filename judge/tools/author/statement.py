"""Reduces a statement, as HTML or as text copied from a browser, to lines, tables and code."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

HANGUL = re.compile("[가-힣]")
NUMBERED_LABEL = r"(?:입력|출력) *#\d+"
BREAKS = {"p", "div", "br", "hr", "li", "h1", "h2", "h3", "h4", "h5", "h6"}
EMPHASIS = "\ue000"  # stands where Markdown may have swallowed a * or _
INLINE_MARKS = {"q": ('"', '"'), "sup": ("^", ""), "em": (EMPHASIS, EMPHASIS)}


class Table(NamedTuple):
    rows: list[list[str]]


class Code(NamedTuple):
    text: str


Block = str | Table | Code


def is_html(text: str) -> bool:
    """A copied table may hold tags as its data."""
    has_header = re.search(r"\w *\t *(result|return|answer|메모리 제한)\b", text)
    return bool(re.search(r"(?i)</(table|p|pre)>", text)) and not has_header


def read_statement(text: str) -> list[Block]:
    if not is_html(text):
        return read_copied(text)
    parser = StatementParser()
    parser.feed(text.replace("<![", "&lt;!["))  # the parser fails on a stray one
    parser.close()
    parser.end_text()
    return parser.blocks


def read_copied(text: str) -> list[Block]:
    blocks: list[Block] = []
    for section in re.split(rf"(?m)^(?={NUMBERED_LABEL} *$|입출력 예)", text):
        label, _, rest = section.partition("\n")
        if re.fullmatch(f"{NUMBERED_LABEL} *", label):
            blocks += [label.strip(), Code(rest.strip("\n"))]
        else:
            blocks += read_lines([line for line in section.split("\n") if line.strip()])
    return blocks


def read_lines(lines: list[str]) -> list[Block]:
    """A damaged row stays in its table, where it is refused, so that no later row is lost."""
    blocks: list[Block] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        last = blocks[-1] if blocks else ""
        is_inside = "\t" in following and not HANGUL.search(line)
        starts_as_value = re.match(r"""\s*["'\[\]]|[-\d., ]+$""", line)
        cells = [cell.strip() for cell in line.rstrip().split("\t")]
        if isinstance(last, Table) and ("\t" in line or is_inside or starts_as_value):
            last.rows.append(cells)
        elif "\t" in line.strip():
            blocks.append(Table([cells]))
        else:
            blocks.append(line.strip())
    return blocks


class StatementParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self.text: list[str] = []
        self.rows: list[list[str]] | None = None
        self.in_cell = self.in_code = False

    def take_text(self) -> str:
        text, self.text = "".join(self.text), []
        return text.replace("\xa0", " ")

    def end_text(self) -> None:
        text = self.take_text()
        if self.rows is None:
            self.blocks += filter(None, map(str.strip, text.split("\n")))
        elif self.in_cell and self.rows:
            self.rows[-1].append(text.strip())
        self.in_cell = False

    def handle_data(self, data: str) -> None:
        self.text.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in INLINE_MARKS:
            self.text.append(INLINE_MARKS[tag][0])
        elif tag in BREAKS or (tag == "pre" and self.in_cell):
            self.text.append("\n")
        elif tag in ("table", "tr", "td", "th", "pre"):
            self.end_text()
            self.in_cell, self.in_code = tag in ("td", "th"), tag == "pre"
            if tag == "table":
                self.rows = []
                self.blocks.append(Table(self.rows))
            elif tag == "tr" and self.rows is not None:
                self.rows.append([])

    def handle_endtag(self, tag: str) -> None:
        if tag in INLINE_MARKS:
            self.text.append(INLINE_MARKS[tag][1])
        elif tag in BREAKS - {"br"}:
            self.text.append("\n")
        elif tag == "pre" and self.in_code:
            self.blocks.append(Code(self.take_text()))
            self.in_code = False
        elif tag in ("table", "tr", "td", "th"):
            self.end_text()
            if tag == "table":
                self.rows = None
