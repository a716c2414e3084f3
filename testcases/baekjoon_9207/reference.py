"""Plays every possible game on a grid of characters, counting the moves as it goes."""

import sys


def endings(grid, moves):
    """Yield (pegs left, moves made) for this position and all that follow it."""
    pegs = [cell for cell, symbol in grid.items() if symbol == "o"]
    yield len(pegs), moves
    for y, x in pegs:
        for dy, dx in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            over, into = (y + dy, x + dx), (y + 2 * dy, x + 2 * dx)
            if grid.get(over) == "o" and grid.get(into) == ".":
                yield from endings({**grid, (y, x): ".", over: ".", into: "o"}, moves + 1)


def play(rows):
    grid = {(y, x): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    return min(endings(grid, 0))


if __name__ == "__main__":
    words = iter(sys.stdin.read().split())
    for _ in range(int(next(words))):
        print(*play([next(words) for _ in range(5)]))
