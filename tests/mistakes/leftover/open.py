# RE: the site has no such file
import sys

sys.stdin = open("input.txt")  # here
