# WA: the prompt becomes part
n = int(input("N: "))  # here
print(sum(map(int, input().split())))
