#include <stdio.h>

int main() {
    volatile double a = 0.1, b = 0.3, c = 0.3, d = 0.1;
    puts(a * b - c * d == 0 ? "3" : "fused");
}
