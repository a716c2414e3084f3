// WA: signed overflow: 500000 * 500000 does not fit in int
#include <stdio.h>

int main() {
    int n;
    scanf("%d", &n);
    n *= 100000;
    long long square = n * n;  // here
    printf("%lld\n", square);
}
