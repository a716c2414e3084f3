// WA: the index is past the end|index 5 is outside a container of 5
#include <cstdio>
#include <vector>

int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> a(n);
    printf("%d\n", a[n] % 10);  // here
}
