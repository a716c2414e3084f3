# MLE: allocating
queue = []
for step in range(3 * 10**6):
    cost = step % 7 + step % 11
    queue.append([cost, 0, 0, 0, 0, 0, 0, 0, 0, 0])  # here
    cost = step % 13 + step % 17
