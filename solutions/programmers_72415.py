"""Programmers 72415, 카드 짝 맞추기: the fewest key presses that clear a 4x4 board of card pairs.

Idea: find the cards, then try every order of the pairs and both directions of each pair, with a
BFS between cells. What is left to pay depends only on the cursor and the remaining pairs, so the
search is memoised on those two, for the length of one call.
Cost: for p pairs, at most 2^p * (2p + 1) searches of 16 cells.

cell   (y, x)
pair   the two cells that hold one value
"""

from functools import lru_cache
from typing import Dict, Iterator, List, Tuple

Cell = Tuple[int, int]
Pairs = Tuple[Tuple[Cell, ...], ...]

SIZE = 4
DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1))
ENTER = 1


def is_inside(y: int, x: int) -> bool:
    return 0 <= y < SIZE and 0 <= x < SIZE


def find_cards(board: List[List[int]]) -> Pairs:
    cards: Dict[int, List[Cell]] = {}
    for y in range(SIZE):
        for x in range(SIZE):
            if board[y][x]:
                cards.setdefault(board[y][x], []).append((y, x))
    return tuple(map(tuple, cards.values()))


def one_press_from(cell: Cell, cards: List[Cell]) -> Iterator[Cell]:
    """An arrow moves one cell; Ctrl+arrow goes on to the first card, or else to the edge."""
    for dy, dx in DIRECTIONS:
        y, x = cell[0] + dy, cell[1] + dx
        if is_inside(y, x):
            yield y, x
            while (y, x) not in cards and is_inside(y + dy, x + dx):
                y, x = y + dy, x + dx
            yield y, x


def bfs(pairs: Pairs, start: Cell) -> Dict[Cell, int]:
    """The presses from start to each cell while these pairs are on the board."""
    cards = [cell for pair in pairs for cell in pair]
    presses = {start: 0}
    queue = [start]
    for cell in queue:
        for target in one_press_from(cell, cards):
            if target not in presses:
                presses[target] = presses[cell] + 1
                queue.append(target)
    return presses


def solution(board: List[List[int]], r: int, c: int) -> int:
    presses = lru_cache(maxsize=None)(bfs)

    @lru_cache(maxsize=None)
    def try_all_orders(pairs: Pairs, cursor: Cell) -> int:
        """The fewest presses that clear these pairs. Each is in the way until its second Enter."""
        totals = []
        for pair in pairs:
            rest = tuple(other for other in pairs if other != pair)
            for first, second in (pair, pair[::-1]):
                match = presses(pairs, cursor)[first] + presses(pairs, first)[second] + 2 * ENTER
                totals.append(match + try_all_orders(rest, second))
        return min(totals, default=0)

    return try_all_orders(find_cards(board), (r, c))
