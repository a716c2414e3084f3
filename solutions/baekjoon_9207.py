"""Baekjoon 9207, 페그 솔리테어: the fewest pegs that can be left, and the fewest moves to that.

Idea: try every jump of every peg: jump, search on, and undo. Each jump removes one peg, so all
ways to a position take equally many moves, and it is enough to search each position once.
Cost: a look at the board for each reachable position, of which 8 pegs have some hundreds at most.
"""

import sys
from typing import List, Set, Tuple

ROWS, COLUMNS = 5, 9
PEG, EMPTY = "o", "."
DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))

Grid = List[List[str]]


def is_valid(y: int, x: int) -> bool:
    return 0 <= y < ROWS and 0 <= x < COLUMNS


def dfs(grid: Grid, pegs: int, moves: int, visited: Set[str]) -> Tuple[int, int]:
    """The best (pegs, moves) from this position on, apart from the positions already visited."""
    best = (pegs, moves)
    position = "".join(map("".join, grid))
    if position in visited:
        return best
    visited.add(position)

    for y in range(ROWS):
        for x in range(COLUMNS):
            if grid[y][x] != PEG:
                continue
            for dy, dx in DIRECTIONS:
                ny, nx = y + dy, x + dx  # the peg to jump over
                nny, nnx = ny + dy, nx + dx  # the hole to land in
                if is_valid(nny, nnx) and grid[ny][nx] == PEG and grid[nny][nnx] == EMPTY:
                    grid[y][x], grid[ny][nx], grid[nny][nnx] = EMPTY, EMPTY, PEG  # jump
                    best = min(best, dfs(grid, pegs - 1, moves + 1, visited))
                    grid[y][x], grid[ny][nx], grid[nny][nnx] = PEG, PEG, EMPTY  # undo
    return best


def fewest_pegs_and_moves(rows: List[str]) -> Tuple[int, int]:
    return dfs([list(row) for row in rows], "".join(rows).count(PEG), 0, set())


def main() -> None:
    boards, *rows = sys.stdin.read().split()
    for top in range(0, int(boards) * ROWS, ROWS):
        print(*fewest_pegs_and_moves(rows[top : top + ROWS]))


if __name__ == "__main__":
    main()
