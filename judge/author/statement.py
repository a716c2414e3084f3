"""Reduces a statement, as HTML or as text copied from a browser, to lines, tables and code."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

BREAKS = {"p", "div", "br", "hr", "li", "h1", "h2", "h3", "h4", "h5", "h6"}
EMPHASIS = "\ue000"  # stands where Markdown may have swallowed a * or _
INLINE_MARKS = {"q": ('"', '"'), "sup": ("^", ""), "em": (EMPHASIS, EMPHASIS)}


class Table(NamedTuple):
    rows: list[list[str]]


class Code(NamedTuple):
    text: str


Block = str | Table | Code


def read_statement(text: str) -> list[Block]:
    if re.search(r"(?i)</(table|p|pre)>", text) and not re.search(
        r"\w *\t *(result|return|answer)\b", text
    ):
        parser = StatementParser()
        parser.feed(
            text.replace("<![", "&lt;![")
        )  # the parser fails on these, which HTML never had
        parser.close()
        parser.end_text()
        return parser.blocks
    return read_copied(text)


def read_copied(text: str) -> list[Block]:
    blocks: list[Block] = []
    for line in text.split("\n"):
        last = blocks[-1] if blocks else ""
        if isinstance(last, Code) and not re.match(r"(입력|출력) *#\d+ *$|입출력 예", line):
            blocks[-1] = Code(f"{last.text}{line}\n" if last.text or line else "")
        elif re.fullmatch(r"(입력|출력) *#\d+ *", line):
            blocks += [line.strip(), Code("")]
        elif "\t" in line.strip() or (
            isinstance(last, Table) and re.match(r"""\s*["'\[\]]|[-\d., ]+\t*$""", line)
        ):
            cells = [cell.strip() for cell in line.rstrip().split("\t")]
            if isinstance(last, Table):
                last.rows.append(cells)
            else:
                blocks.append(Table([cells]))
        elif line.strip():
            blocks.append(line.strip())
    return [Code(b.text.rstrip("\n")) if isinstance(b, Code) else b for b in blocks]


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
