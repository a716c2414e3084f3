"""Baekjoon 9207, 페그 솔리테어: the fewest pegs that can be left, and the fewest moves to that.

Idea: a depth-first search over jumps that visits each position once. Every jump removes one peg,
so the longest run of jumps leaves the fewest pegs, and no shorter run gets there.
Cost: a few operations per reachable position, of which 8 pegs have some hundreds at most.

bitboard   a set of cells as an integer: cell (row, column) is bit WIDTH * row + column
holes      the bitboard of cells that can hold a peg
pegs       the bitboard of cells that do
"""

import sys
from typing import List, Set, Tuple

ROWS = 5
WIDTH = 10  # nine columns and one without holes, so that no jump wraps into the next row
STEPS = (1, WIDTH)  # to the next cell in a row, and in a column


def bitboard(rows: List[str], symbols: str) -> int:
    return sum(
        1 << (WIDTH * y + x)
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol in symbols
    )


def dfs(pegs: int, holes: int, visited: Set[int]) -> int:
    """The longest run of jumps from pegs through positions that are not yet visited.

    All ways to a position take equally many jumps, so a second visit cannot lengthen a run.
    """
    visited.add(pegs)
    empty = holes ^ pegs
    longest = 0
    for step in STEPS:
        # A jump flips three cells in a line: a peg in the middle, a peg and an empty hole beside.
        middles = pegs & ((pegs << step & empty >> step) | (pegs >> step & empty << step))
        while middles:
            middle = middles & -middles
            middles ^= middle
            after_jump = pegs ^ (middle >> step | middle | middle << step)
            if after_jump not in visited:
                jumps = 1 + dfs(after_jump, holes, visited)
                if jumps > longest:
                    longest = jumps
    return longest


def fewest_pegs_and_moves(rows: List[str]) -> Tuple[int, int]:
    moves = dfs(bitboard(rows, "o"), bitboard(rows, "o."), set())
    return "".join(rows).count("o") - moves, moves


def main() -> None:
    boards, *rows = sys.stdin.read().split()
    for top in range(0, int(boards) * ROWS, ROWS):
        print(*fewest_pegs_and_moves(rows[top : top + ROWS]))


if __name__ == "__main__":
    main()
