# RE: `global total`
total = 0


def add(x):
    total += x  # here


add(15)
