// says: error_in_a_template.cpp:6
#include <algorithm>
struct Point {} points[2];

int main() {
    std::sort(points, points + 2);
}
