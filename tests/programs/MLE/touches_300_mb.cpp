// says: limit is 128 MB
#include <cstdio>
#include <vector>

int main() {
    std::vector<char> held(300 << 20, 3);
    printf("%d\n", held[getchar()]);
}
