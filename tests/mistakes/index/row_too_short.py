# RE: grid[y] = [0, 0, 0] (3 items), y = 2, x = 5
n = int(input())
a = list(map(int, input().split()))
grid = [[0] * 3 for _ in range(n)]
y, x = 2, n
print(grid[y][x])  # here
