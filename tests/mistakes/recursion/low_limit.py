# RE: passes with sys.setrecursionlimit
import sys

sys.setrecursionlimit(10_000)  # here


def depth(n):
    return n and depth(n - 1) + 1


print(depth(15_000) // 1000)
