# MLE: memory
small = [0] * 1000
table = [0] * (60 * 10**6)  # here
print(len(table))
