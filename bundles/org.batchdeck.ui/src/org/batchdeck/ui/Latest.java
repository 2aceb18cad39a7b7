package org.batchdeck.ui;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.eclipse.swt.widgets.Widget;
import org.jspecify.annotations.Nullable;

/**
 * Runs one piece of background work at a time. Work asked for meanwhile waits, and only the newest of it is done.
 *
 * @param <T> the work's result
 */
public final class Latest<T> {
    private final Desk desk;
    private final Widget owner;
    private final Consumer<T> done;
    private final Consumer<Fault> failed;
    private @Nullable Supplier<T> waiting;
    private @Nullable Object running;

    public Latest(Desk desk, Widget owner, Consumer<T> done, Consumer<Fault> failed) {
        this.desk = desk;
        this.owner = owner;
        this.done = done;
        this.failed = failed;
    }

    public void run(Supplier<T> work) {
        if (running != null) {
            waiting = work;
            return;
        }
        Object ticket = new Object();
        running = ticket;
        desk.inBackground(
                owner,
                work,
                result -> finish(ticket, () -> done.accept(result)),
                fault -> finish(ticket, () -> failed.accept(fault)));
    }

    /** Forgets the work under way: its result will not be delivered, and holds up nothing. */
    public void abandon() {
        running = null;
        waiting = null;
    }

    private void finish(Object ticket, Runnable delivery) {
        if (running == ticket) {
            Supplier<T> next = waiting;
            abandon();
            if (next != null) {
                run(next);
            }
            delivery.run();
        }
    }
}
