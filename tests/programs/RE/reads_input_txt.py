# says: FileNotFoundError
with open("input.txt") as file:
    print(file.read())
