// MLE: the recursion is endless
#include <vector>

std::vector<int> edges[2] = {{1}, {0}};
void dfs(int from) { for (int to : edges[from]) dfs(to); }  // here
int main() { dfs(0); }
