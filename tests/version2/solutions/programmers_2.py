def solution(base, n):
    return format(n, "b" if base == 2 else "d")
