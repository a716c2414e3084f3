#include <intrin.h>
int main() {}
