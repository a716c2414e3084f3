# says: syntax_error.py:3
print(3)
print(3
