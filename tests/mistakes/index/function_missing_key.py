# RE: seen = {1: True} (1 item)
def solution(a):
    seen = {1: True}
    return seen[a[1]]  # here
