// Linked into a C or C++ solution that was too slow. probes.py describes the output.
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C"
#endif
void __sanitizer_print_stack_trace(void);

static int judge_timer;
static double judge_pause_s;

static void judge_sample_after(double seconds) {
    struct itimerval next = {{0, 0}, {0, 0}};
    next.it_value.tv_sec = (long)seconds;
    next.it_value.tv_usec = (long)(seconds * 1e6) % 1000000;
    setitimer(judge_timer, &next, NULL);
}

static void judge_sample(int number) {
    static const char heading[] = "\nStack (most recent call first):\n";
    static int taken;
    if (write(2, heading, sizeof heading - 1) > 0) __sanitizer_print_stack_trace();
    if (++taken == 30) exit(0);  // which flushes what it has printed
    judge_sample_after(judge_pause_s);
}

__attribute__((constructor)) static void judge_start_sampling(void) {
    int by_cpu = *getenv("JUDGE_CLOCK") == 'c';
    judge_timer = by_cpu ? ITIMER_PROF : ITIMER_REAL;
    judge_pause_s = atof(getenv("JUDGE_PAUSE_S"));
    signal(by_cpu ? SIGPROF : SIGALRM, judge_sample);
    judge_sample_after(atof(getenv("JUDGE_START_S")));
}
