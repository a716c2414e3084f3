#include <stdio.h>

int main() {
    char c;
    int read = 0;
    while (read < 99 && (c = getchar()) != EOF) read++;
    printf("%d\n", read - 1);
}
