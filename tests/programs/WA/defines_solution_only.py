# says: style = "function"
def solution(a, b):
    return a + b
