#include <cstdio>

int depth(int n) {
    volatile char frame[32] = {};
    return n ? depth(n - 1) + frame[0] : 3;
}

int main() { printf("%d\n", depth(1000000)); }
