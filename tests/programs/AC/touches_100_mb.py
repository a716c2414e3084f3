held = b"x" * (100 << 20)
print(3)
