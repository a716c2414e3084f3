# WA: style = "function"
def solution(a):
    return sum(a)
