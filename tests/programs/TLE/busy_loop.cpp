// says: stopped after
#include <ctime>

int main() {
    while (clock() < 10 * CLOCKS_PER_SEC) {}
}
