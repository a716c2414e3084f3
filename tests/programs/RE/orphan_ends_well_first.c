// says: exit code 3
#include <stdio.h>
#include <unistd.h>

int main() {
    if (!fork()) {
        fork();
        return 0;
    }
    usleep(100000);
    puts("3");
    return 3;
}
