# RE: judge debug
n = int(input())
a = list(map(int, input().split()))
breakpoint()  # here
print(sum(a))
