"""Prints a few boards whose pegs lie close together, so that they have jumps to make."""

import random

EMPTY = ["###...###", ".........", ".........", ".........", "###...###"]
HOLES = [(y, x) for y in range(5) for x in range(9) if EMPTY[y][x] == "."]


def board():
    centre_y, centre_x = random.choice(HOLES)
    nearest = sorted(HOLES, key=lambda hole: abs(hole[0] - centre_y) + abs(hole[1] - centre_x))
    pegs = random.sample(nearest[: random.randint(8, 20)], random.randint(0, 8))
    return ["".join("o" if (y, x) in pegs else EMPTY[y][x] for x in range(9)) for y in range(5)]


if __name__ == "__main__":
    count = random.randint(1, 3)
    print(count)
    print("\n\n".join("\n".join(board()) for _ in range(count)))
