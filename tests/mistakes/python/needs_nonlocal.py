# RE: `nonlocal total`
def main():
    total = 0

    def add(x):
        total += x  # here

    add(15)


main()
