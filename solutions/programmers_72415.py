"""Programmers 72415, 카드 짝 맞추기: the fewest key presses that clear a 4x4 board of card pairs.

Idea: find the cards, then try every order of the pairs and both directions of each pair, with a
BFS between cells. What is left to pay depends only on the cursor and the remaining pairs, so the
recursion is memoised on those two.
Cost: for p pairs, at most 2^p * (2p + 1) searches of 16 cells.

cell   4 * row + column
pair   the two cells that hold one value
ray    the cells from a cell to the edge in one direction, nearest first
"""

from functools import lru_cache
from typing import Dict, FrozenSet, List, Set, Tuple

Cell = int
Pair = Tuple[Cell, ...]

SIZE = 4
CELLS = range(SIZE * SIZE)
ENTER = 1


def rays_from(cell: Cell) -> List[List[Cell]]:
    row_start = cell - cell % SIZE
    up = range(cell - SIZE, -1, -SIZE)
    down = range(cell + SIZE, len(CELLS), SIZE)
    left = range(cell - 1, row_start - 1, -1)
    right = range(cell + 1, row_start + SIZE)
    return [list(ray) for ray in (up, down, left, right) if ray]


RAYS = [rays_from(cell) for cell in CELLS]


def find_cards(board: List[List[int]]) -> FrozenSet[Pair]:
    cells_of: Dict[int, List[Cell]] = {}
    for cell in CELLS:
        value = board[cell // SIZE][cell % SIZE]
        if value:
            cells_of.setdefault(value, []).append(cell)
    return frozenset(tuple(cells) for cells in cells_of.values())


def one_press_from(cell: Cell, cards: Set[Cell]) -> Set[Cell]:
    """An arrow goes to a ray's first cell; Ctrl+arrow to its first card, or else its last cell."""
    targets = set()
    for ray in RAYS[cell]:
        targets.add(ray[0])
        for stop in ray:
            if stop in cards:
                break
        targets.add(stop)
    return targets


@lru_cache(maxsize=None)
def moves(pairs: FrozenSet[Pair]) -> List[Set[Cell]]:
    cards = {cell for pair in pairs for cell in pair}
    return [one_press_from(cell, cards) for cell in CELLS]


@lru_cache(maxsize=None)
def bfs(pairs: FrozenSet[Pair], start: Cell) -> Dict[Cell, int]:
    """The presses from start to each cell while these pairs are on the board."""
    targets = moves(pairs)
    presses = {start: 0}
    queue = [start]
    for cell in queue:
        for target in targets[cell]:
            if target not in presses:
                presses[target] = presses[cell] + 1
                queue.append(target)
        if len(queue) == len(CELLS):
            break
    return presses


@lru_cache(maxsize=None)
def try_all_orders(pairs: FrozenSet[Pair], cursor: Cell) -> int:
    """The fewest presses that clear these pairs. Each stays in the way until its second Enter."""
    from_cursor = bfs(pairs, cursor)
    totals = []
    for pair in pairs:
        rest = pairs - {pair}
        for first, second in (pair, pair[::-1]):
            match = from_cursor[first] + ENTER + bfs(pairs, first)[second] + ENTER
            totals.append(match + try_all_orders(rest, second))
    return min(totals, default=0)


def solution(board: List[List[int]], r: int, c: int) -> int:
    return try_all_orders(find_cards(board), SIZE * r + c)
