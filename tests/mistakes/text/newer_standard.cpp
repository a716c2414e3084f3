// CE: this needs C++20
#include <cstdio>

consteval int answer() { return 15; }  // here
int main() { printf("%d\n", answer()); }
