// WA: can end without returning a value
#include <stdio.h>

int sum(int n) {
    if (n > 9) return n;
}  // here

int main() {
    int n;
    scanf("%d", &n);
    printf("%d\n", 2 * sum(n));
}
