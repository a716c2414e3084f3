// says: failed_assert.cpp:4
#include <cassert>

int main(int count, char**) { assert(count == 9); }
