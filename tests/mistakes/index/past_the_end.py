# RE: a = [1, 2, 3, 4, …] (5 items), i = 5
n = int(input())
a = list(map(int, input().split()))
total = 0
for i in range(1, n + 1):
    total += a[i]  # here
print(total)
