# WA: hash seed
digits = set("123456789")
print("".join(digits))
