// says: bad_alloc
#include <cstdio>
#include <vector>

int main() {
    std::vector<char> held(1LL << 60);
    printf("%d\n", held[getchar()]);
}
