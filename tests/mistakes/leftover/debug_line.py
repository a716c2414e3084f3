# WA: the output is right without line 1
n = int(input())
a = list(map(int, input().split()))
print(a)
print(sum(a))
