# WA: n = 5
import threading


def main():
    n = int(input())
    print([][n])  # here


threading.Thread(target=main).start()
