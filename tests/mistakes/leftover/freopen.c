// WA: the site has no such file
#include <stdio.h>

int main() {
    freopen("input.txt", "r", stdin);  // here
    printf("%d\n", getchar());
}
