"""Plays the game key by key, wrong flips included, until some sequence clears the board."""

from collections import deque

DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def inside(y, x):
    return 0 <= y < 4 and 0 <= x < 4


def press_enter(board, cursor, face_up):
    y, x = cursor
    if not board[y][x] or cursor == face_up:
        return board, cursor, face_up
    if face_up is None:
        return board, cursor, cursor
    value = board[y][x]
    if board[face_up[0]][face_up[1]] == value:
        board = tuple(tuple(0 if card == value else card for card in row) for row in board)
    return board, cursor, None


def press_each_key(board, cursor, face_up):
    yield press_enter(board, cursor, face_up)
    for dy, dx in DIRECTIONS:
        y, x = cursor[0] + dy, cursor[1] + dx
        if inside(y, x):
            yield board, (y, x), face_up
            while not board[y][x] and inside(y + dy, x + dx):
                y, x = y + dy, x + dx
            yield board, (y, x), face_up


def solution(board, r, c):
    start = (tuple(map(tuple, board)), (r, c), None)
    seen = {start}
    games = deque([(start, 0)])
    while True:
        game, presses = games.popleft()
        if not any(map(any, game[0])):
            return presses
        for following in press_each_key(*game):
            if following not in seen:
                seen.add(following)
                games.append((following, presses + 1))
