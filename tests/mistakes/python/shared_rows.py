# WA: separate rows
n = int(input())
a = list(map(int, input().split()))
zeros = [n] * n
grid = [[0] * n] * n  # here
for i in range(n):
    grid[i][i] = a[i]
print(sum(map(sum, grid)))
