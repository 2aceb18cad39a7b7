package org.batchdeck.policies.internal.trial;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.simulator.trial.TrialSetup;

/** Works on several set-ups at once, one for each core. Interrupting the caller cancels them all. */
final class SideBySide {
    private SideBySide() {}

    /** @param progress hears the share of all that is done, from any of the threads, one at a time */
    static <T> List<T> run(
            List<TrialSetup> setups, BiFunction<TrialSetup, DoubleConsumer, T> work, DoubleConsumer progress) {
        double[] done = new double[setups.size()];
        ExecutorService threads = Executors.newFixedThreadPool(
                Math.min(setups.size(), Runtime.getRuntime().availableProcessors()),
                Thread.ofPlatform().daemon().name("trial-", 1).factory());
        try {
            List<Future<T>> futures = IntStream.range(0, setups.size())
                    .mapToObj(at -> threads.submit(() -> {
                        DoubleConsumer own = share -> {
                            synchronized (done) {
                                done[at] = share;
                                progress.accept(DoubleStream.of(done).sum() / done.length);
                            }
                        };
                        T result = work.apply(setups.get(at), own);
                        own.accept(1);
                        return result;
                    }))
                    .toList();
            List<T> results = new ArrayList<>();
            for (Future<T> future : futures) {
                results.add(future.get());
            }
            return results;
        } catch (InterruptedException e) {
            throw cancelled();
        } catch (ExecutionException e) {
            throw Fault.of(Objects.requireNonNullElse(e.getCause(), e));
        } finally {
            threads.shutdownNow();
        }
    }

    /** Leaves the thread interrupted. */
    static Fault cancelled() {
        Thread.currentThread().interrupt();
        return Fault.failed("The simulation was cancelled.");
    }
}
