// WA: index 5 is outside an array of 5
#include <stdio.h>
int a[5];
void unused(void) { freopen("input.txt", "r", stdin); }
int main() {
    printf("%d\n", a[getchar() - '0']);  // here
}
