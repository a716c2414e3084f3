# says: compare = "tokens"
print(" 3")
