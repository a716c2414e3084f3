"""Turns the reports of sanitizers and the warnings of a C compiler into plain sentences."""

import re
import resource
import sys
from collections.abc import Iterator

from judge.languages.base import Program
from judge.model import MB, Finding
from judge.process.pool import STACK_BYTES

# Warnings that predict wrong behaviour. Those about style are left out.
WARNING_FLAGS = ("-Wreturn-type", "-Wuninitialized")
WARNINGS = (
    r"return-(?:type|local-addr|stack-address)|(?:\w+-)?uninitialized|(?:div|division)-by-zero"
    r"|(?:integer-|shift-count-)?overflow|aggressive-loop-optimizations|array-bounds|format"
)
NO_RETURN = "this function can end without returning a value"
ENDLESS_RECURSION = "the stack overflowed: the recursion is endless, or too deep"
UB, ASAN, CHECKED = "runtime error: ", "ERROR: AddressSanitizer: ", "Error: "
# A pattern for a report, and its sentence. The first one that matches is used.
SENTENCES = {
    rf"{UB}index (\S+) out of bounds for type '.*?\[(\d+)\]": r"index \1 is outside an array of \2",
    rf"{UB}signed integer overflow: (.*?) cannot be represented in type '([^']*)": (
        r"signed overflow: \1 does not fit in \2"
    ),
    rf"{UB}execution reached the end": "this function ended without returning a value",
    rf"{UB}.* null pointer": "a null pointer is used",
    rf"{UB}(division by zero|shift exponent .*? type|negation of .*? type|load of value .*? type"
    r"|variable length array bound .*? value \S+|.*? outside the range of representable values)"
    r"( '[^']*')?": r"\1\2",
    rf"{CHECKED}.*index (\S+), but container only holds 0 ": r"index \1 of an empty container",
    rf"{CHECKED}.*index (\S+), but container only holds (\d+)": (
        r"index \1 is outside a container of \2"
    ),
    rf"{CHECKED}attempt to access an element in an empty|Assertion '!.*empty\(\)'"
    r"|called on an empty": "an element is taken from an empty container, such as an empty vector",
    rf"{CHECKED}comparison doesn't meet": "the comparison must be false for equal values: use <",
    rf"{CHECKED}elements in iterator range.* not (partitioned|sorted)": "the range is not sorted",
    rf"{CHECKED}attempt to (\w+) a (?:singular|.*past-the-end|.*start-of-sequence)": (
        "this iterator points at no element: it is end(), or the container has changed"
    ),
    r"Assertion '__\w+ <=? .*size\(\)'|\[\] index out of bounds": "the index is past the end",
    r"terminat\w+ .*?(std::\w+)(?:' what\(\))?: *(.*?) *(?:Address|$)": r"nothing caught \1: \2",
    rf"{ASAN}stack-overflow": ENDLESS_RECURSION,
    rf"{ASAN}\w+-use-after-\w+|{ASAN}stack-use-after": "this memory was freed or moved before",
    rf"{ASAN}\w+-buffer-(?:over|under)flow": "this reads or writes outside an array",
    rf"{ASAN}(?:SEGV|BUS)": "this uses a bad pointer or index",
    rf"{ASAN}(?:allocator|requested|out of)": "this asks for more memory than there is",
    rf"{ASAN}ABRT": "the program aborted here",
}
REPORT_START = rf"(?m)^(?=.*(?:{UB}|{ASAN}|Assertion|assertion)|{CHECKED}|terminat)"


def read_reports(program: Program, stderr: bytes) -> Iterator[Finding]:
    """Each at the user's innermost line. An abort follows some reports, and brings their trace."""
    reports = re.split(REPORT_START, program.readable(stderr))[1:50]
    for number, report in enumerate(reports):
        text = " ".join(report[:600].split())
        found = (match.expand(SENTENCES[p]) for p in SENTENCES if (match := re.search(p, text)))
        lines = program.lines_named_in("".join(reports[number : number + 2]))
        if lines and (sentence := next(found, "")):
            yield Finding(lines[0], stack_overflow() if sentence == ENDLESS_RECURSION else sentence)


def stack_overflow() -> str:
    limit = resource.getrlimit(resource.RLIMIT_STACK)[0]
    if sys.platform != "linux" or limit >= STACK_BYTES:
        return ENDLESS_RECURSION
    return (
        f"the stack overflowed, and `ulimit -s` limits it to {limit // MB} MB here: "
        "judge from a shell without that limit to see whether the recursion ends"
    )


def read_warnings(program: Program, said: bytes) -> Iterator[Finding]:
    place = re.escape(str(program.path))
    pattern = rf"(?m)^{place}:(\d+):\d+: warning: (.*) \[-W({WARNINGS})=?\d?\]$"
    for line, text, name in re.findall(pattern, program.readable(said)):
        warning = NO_RETURN if name == "return-type" else text
        yield Finding(int(line), f"the compiler warns: {warning}")
