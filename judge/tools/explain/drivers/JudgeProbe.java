import java.util.concurrent.locks.LockSupport;

/** Samples a Java solution that was too slow. probes.py describes the output. */
public class JudgeProbe extends ClassLoader implements Runnable {
    private final long started = System.nanoTime();

    public JudgeProbe(ClassLoader parent) {
        super(parent);
        Thread sampler = new Thread(this);
        sampler.setDaemon(true);
        sampler.start();
    }

    private double seconds() {
        if (System.getenv("JUDGE_CLOCK").equals("wall")) return (System.nanoTime() - started) / 1e9;
        return ProcessHandle.current().info().totalCpuDuration().get().toNanos() / 1e9;
    }

    @Override
    public void run() {
        double next = Double.parseDouble(System.getenv("JUDGE_START_S"));
        for (int taken = 0; taken < 30; taken++) {
            do LockSupport.parkNanos(10_000_000);
            while (seconds() < next);
            next += Double.parseDouble(System.getenv("JUDGE_PAUSE_S"));
            for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
                StringBuilder sample = new StringBuilder("\nStack (most recent call first):\n");
                for (int i = 0; i < Math.min(stack.length, 20); i++) sample.append(stack[i]).append('\n');
                if (sample.indexOf("Thread.join") < 0) System.err.print(sample);
            }
        }
        Runtime.getRuntime().halt(0);
    }
}
