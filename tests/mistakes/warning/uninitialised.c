// WA: uninitialized
#include <stdio.h>

int main() {
    int n;
    scanf("%d", &n);
    int total;
    printf("%d\n", total * 2);  // here
}
