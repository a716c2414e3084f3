// RE: nothing caught std::out_of_range
#include <cstdio>
#include <vector>

int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> a(n);
    printf("%d\n", a.at(n));  // here
}
