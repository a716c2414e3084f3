// MLE: the recursion is endless
#include <stdio.h>

int walk(int n) { volatile char row[4000] = {1}; return walk(n + 1) ^ row[n % 9]; }  // here

int main() {
    int n;
    scanf("%d", &n);
    printf("%d\n", walk(n));
}
