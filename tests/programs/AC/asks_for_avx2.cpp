#pragma GCC target("avx2")
#include <immintrin.h>
#include <cstdio>

__attribute__((noinline, target("avx2,popcnt"))) int three() { return 3; }
int main() { printf("%d\n", three()); }
