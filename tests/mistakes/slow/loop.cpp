// TLE: got this far
#include <cstdio>

int main() {
    int n;
    scanf("%d", &n);
    puts("got this far");
    for (volatile long i = 0; i < 20000000000; i = i + 1) continue;  // here
}
