// says: division by zero
#include <stdio.h>

int main() {
    int a, b;
    scanf("%d %d", &a, &b);
    printf("%d\n", 3 + b / (a - 1));
}
