#include <cstdio>

volatile int cells[100000000];

int main() {
    cells[99999999] = 3;
    printf("%d\n", cells[99999999]);
}
