// WA: index 5 is outside an array of 5
#include <stdio.h>

int a[5];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    printf("%d\n", a[n] % 10);  // here
}
