# WA: hash seed
digits = set("123456789")  # here
print("".join(digits))
