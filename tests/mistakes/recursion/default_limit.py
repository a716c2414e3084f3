# RE: add sys.setrecursionlimit
def depth(n):
    return n and depth(n - 1) + 1  # here


print(depth(5000))
