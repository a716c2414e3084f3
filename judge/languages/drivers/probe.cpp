// Linked into a C or C++ solution that was too slow. base.py describes the output.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C"
#endif
void __sanitizer_print_stack_trace(void);

static void judge_sample(int number) {
    static const char heading[] = "\nStack (most recent call first):\n";
    static int taken;
    struct itimerval next = {{0, 0}, {0, 20000}};
    if (write(2, heading, sizeof heading - 1) > 0) __sanitizer_print_stack_trace();
    if (++taken == 20) exit(0);  // which flushes what it has printed
    setitimer(ITIMER_REAL, &next, NULL);
}

__attribute__((constructor)) static void judge_start_sampling(void) {
    struct itimerval first = {{0, 0}, {0, 20000}};
    signal(SIGALRM, judge_sample);
    setitimer(ITIMER_REAL, &first, NULL);
}
