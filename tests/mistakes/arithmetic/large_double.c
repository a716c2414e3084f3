// WA: outside the range of representable values
#include <stdio.h>
int main() {
    int far = getchar() * 1e18;  // here
    printf("%d\n", far);
}
