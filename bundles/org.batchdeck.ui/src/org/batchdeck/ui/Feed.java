package org.batchdeck.ui;

import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Watch;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.Part;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a control supplied with data of the desk's cluster, read in the background. The scheduler is polled only while
 * the control can be seen.
 *
 * @param <T> what is read
 */
public final class Feed<T> {
    private static final int LONGEST_PAUSE_MILLIS = 60_000;

    private static final int UNNOTICED_MILLIS = 250;

    /** Receives on the UI thread. */
    public interface Receiver<T> {
        /** What was shown no longer applies, and its successor is on its way. */
        void loading();

        void show(T data);

        void failed(Fault fault);

        /** Whether it says what is stale, and so may be given {@link #showKept}. */
        default boolean takesKept() {
            return false;
        }

        /** Data from the last kept readings, while the scheduler's first answer is awaited. */
        default void showKept(T data, List<Notice> stale) {}

        /** For a small display beside a view that reports faults itself: it is blank while loading or failed. */
        static <T> Receiver<T> of(Consumer<T> show, Runnable blank) {
            return new Receiver<>() {
                @Override
                public void loading() {
                    blank.run();
                }

                @Override
                public void show(T data) {
                    show.accept(data);
                }

                @Override
                public void failed(Fault fault) {
                    blank.run();
                }
            };
        }
    }

    private final Desk desk;
    private final Control owner;
    private final Set<Part<?>> parts;
    private final Latest<T> reads;
    private final Latest<Runnable> stopgaps;
    private final Receiver<T> receiver;
    private final Runnable overdue;
    private final Runnable tick = this::read;
    private Function<Cluster, T> reader;
    private @Nullable Watch watch;

    /** @param parts those that the reader uses; it runs after each poll of them, and at least once a minute */
    public Feed(Desk desk, Control owner, Set<Part<?>> parts, Function<Cluster, T> reader, Receiver<T> receiver) {
        this.desk = desk;
        this.owner = owner;
        this.parts = parts;
        this.reader = reader;
        this.receiver = receiver;
        // What cannot be made of the kept readings is simply waited for.
        stopgaps = new Latest<>(desk, owner, Runnable::run, fault -> {});
        overdue = () -> {
            if (!owner.isDisposed()) {
                receiver.loading();
            }
        };
        reads = new Latest<>(
                desk,
                owner,
                data -> deliver(() -> receiver.show(data)),
                fault -> deliver(() -> receiver.failed(fault)));
        desk.on(Desk.Change.DATA, owner, this::read);
        desk.on(
                Desk.Change.VIEWS,
                owner,
                () -> setWatching(owner.isVisible() && !owner.getShell().getMinimized()));
        desk.on(Desk.Change.CLUSTER, owner, () -> {
            setWatching(false);
            reads.abandon();
            stopgaps.abandon();
            receiver.loading();
            setWatching(owner.isVisible() && !owner.getShell().getMinimized());
        });
        owner.addListener(SWT.Dispose, event -> setWatching(false));
        receiver.loading();
        setWatching(true);
    }

    /** Reads in another way from now on, such as for another period. */
    public void setReader(Function<Cluster, T> other) {
        reader = other;
        // The old figures must not stand under the new labels, but a quick answer should not flicker either.
        owner.getDisplay().timerExec(UNNOTICED_MILLIS, overdue);
        reads.abandon();
        stopgaps.abandon();
        read();
    }

    private void deliver(Runnable delivery) {
        owner.getDisplay().timerExec(-1, overdue);
        stopgaps.abandon();
        delivery.run();
    }

    private void setWatching(boolean wanted) {
        if (wanted && watch == null) {
            watch = desk.cluster().watch(parts, () -> desk.later(owner, tick));
            read();
        } else if (!wanted && watch != null) {
            watch.close();
            watch = null;
            owner.getDisplay().timerExec(-1, tick);
        }
    }

    /** Reads once more; what is shown stays until then. */
    public void read() {
        if (watch != null) {
            Cluster cluster = desk.cluster();
            Function<Cluster, T> current = reader;
            reads.run(() -> current.apply(cluster));
            if (receiver.takesKept() && cluster.awaits(parts)) {
                ZoneId zone = desk.zone();
                stopgaps.run(() -> cluster.meanwhile(parts)
                        .map(kept -> showing(current.apply(kept), kept.notices(kept.snapshot(parts), parts, zone)))
                        .orElse(() -> {}));
            }
            // No poll announces new history, nor that a scheduler hangs.
            owner.getDisplay().timerExec(LONGEST_PAUSE_MILLIS, tick);
        }
    }

    private Runnable showing(T data, List<Notice> stale) {
        return () -> {
            owner.getDisplay().timerExec(-1, overdue);
            receiver.showKept(data, stale);
        };
    }
}
