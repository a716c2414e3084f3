# TLE: got this far
print("got this far")
sum(x for x in range(10**9))  # here
