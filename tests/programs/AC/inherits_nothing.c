#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int main() {
    int descriptors = 0;
    for (int n = 0; n < 100; n++) descriptors += fcntl(n, F_GETFD) != -1;
    printf("%d\n", descriptors);
    int ignores = signal(SIGPIPE, SIG_DFL) != SIG_DFL || signal(SIGXFSZ, SIG_DFL) != SIG_DFL;
    return ignores || getsid(0) != getpid();
}
