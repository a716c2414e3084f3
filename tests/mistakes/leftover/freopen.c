// WA: the site has no such file
#include <stdio.h>
void unused(void) { freopen("old.txt", "r", stdin); }
int main() {
    freopen("input.txt", "r", stdin);  // here
    int n = 0, x, sum = 0;
    scanf("%d", &n);
    while (n-- && scanf("%d", &x) == 1) sum += x;
    printf("%d\n", sum);
}
