# says: limit is 128 MB
held = b"x" * (160 << 20)
print(3)
