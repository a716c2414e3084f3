# WA: readline keeps the newline
import sys

input = sys.stdin.readline
n = input()  # here
line = input()
print(sum(map(int, line.split())) if n == "5" else 0)
