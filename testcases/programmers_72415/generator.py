"""Prints a board and a cursor: mostly three pairs and the cursor on a card, where bugs hide."""

import random


def arguments():
    pairs = random.choices([1, 2, 3, 4, 5, 6], weights=[2, 4, 86, 6, 1, 1])[0]
    cells = random.sample(range(16), 2 * pairs)
    values = dict(zip(cells, 2 * random.sample(range(1, 7), pairs)))
    board = [[values.get(4 * y + x, 0) for x in range(4)] for y in range(4)]
    cursor = random.choice(cells if random.random() < 0.9 else range(16))
    return board, cursor // 4, cursor % 4


if __name__ == "__main__":
    print(*arguments(), sep=", ")
