# RE: passes with sys.setrecursionlimit
def depth(n):
    return n and depth(n - 1) + 1  # here


print(depth(1500) // 100)
