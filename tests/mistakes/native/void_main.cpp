// CE: It works as int main
#include <cstdio>
void main() {  // here
    puts("15");
}
