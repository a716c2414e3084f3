// WA: use < or >
#include <algorithm>
#include <cstdio>
#include <vector>
int main() {
    std::vector<int> v{1, 1, 2};
    std::sort(v.begin(), v.end(), [](int a, int b) { return a >= b; });  // here
    printf("%d\n", v[0]);
}
