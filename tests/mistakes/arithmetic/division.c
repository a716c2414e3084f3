// RE: division by zero
#include <stdio.h>

int main() {
    int n;
    scanf("%d", &n);
    printf("%d\n", 75 / (n - 5));  // here
}
