package org.batchdeck.policies.internal.trial.ui;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.ProgressBar;
import org.jspecify.annotations.Nullable;

/** Does one long piece of work at a time, and meanwhile shows its progress and a way to cancel it. */
final class Runner {
    private static final int STEPS = 100;
    private final Desk desk;
    private final Composite row;
    private final Chip words;
    private final ProgressBar bar;
    private @Nullable Work running;

    private static final class Work {
        private @Nullable Thread thread;
        private boolean stopped;

        synchronized void begin() {
            if (stopped) {
                throw Fault.failed("It was cancelled.");
            }
            thread = Thread.currentThread();
        }

        synchronized void stop() {
            stopped = true;
            Optional.ofNullable(thread).ifPresent(Thread::interrupt);
        }
    }

    Runner(Composite parent, Desk desk, Runnable cancelled) {
        this.desk = desk;
        row = Grids.wide(Grids.grid(parent, 3, 8, 10));
        words = Chip.text(row, desk.look(), "").ink(Ink.MUTED);
        bar = Grids.wide(new ProgressBar(row, SWT.SMOOTH));
        bar.setMaximum(STEPS);
        Look.on(Ink.WINDOW, Chip.button(row, desk.look(), "Cancel", () -> {
            stop();
            cancelled.run();
        }));
        Grids.show(row, false);
        row.addListener(SWT.Dispose, event -> Optional.ofNullable(running).ifPresent(Work::stop));
    }

    /**
     * Replaces the work under way.
     *
     * @param first runs to its end even if the work is cancelled
     * @param task is given what hears of the share that is done, and is interrupted
     */
    <T> void start(Runnable first, Function<DoubleConsumer, T> task, Consumer<T> done, Consumer<Fault> failed) {
        stop();
        Work work = new Work();
        running = work;
        words.text("Reading the jobs…");
        bar.setSelection(0);
        Grids.show(row, true);
        AtomicInteger told = new AtomicInteger(-1);
        DoubleConsumer progress = share -> {
            int step = (int) (share * STEPS);
            if (told.getAndSet(step) != step) {
                desk.later(row, () -> {
                    if (running == work) {
                        words.text("Replaying… " + step + "%");
                        bar.setSelection(step);
                    }
                });
            }
        };
        desk.inBackground(
                row,
                () -> {
                    first.run();
                    work.begin();
                    return task.apply(progress);
                },
                result -> finish(work, () -> done.accept(result)),
                fault -> finish(work, () -> failed.accept(fault)));
    }

    void stop() {
        Optional.ofNullable(running).ifPresent(Work::stop);
        running = null;
        Grids.show(row, false);
    }

    private void finish(Work work, Runnable delivery) {
        if (running == work) {
            running = null;
            Grids.show(row, false);
            delivery.run();
        }
    }
}
