// RE: an empty vector
#include <vector>

int solution(std::vector<int> a) {
    std::vector<int> stack;
    for (int x : a) if (x > 9) stack.push_back(x);
    return stack.back();  // here
}
