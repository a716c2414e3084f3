def solution(words, k):
    return words[:k]
