// WA: do not mix with scanf and printf
#include <cstdio>
#include <iostream>
int main() {
    std::ios::sync_with_stdio(false);  // here
    printf("1");
    std::cout << "5" << std::endl;
}
