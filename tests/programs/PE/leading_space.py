# says: the tokens are right
print(" 3")
