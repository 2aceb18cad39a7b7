package org.batchdeck.policies.internal.watch;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Playback;
import org.batchdeck.simulator.trial.Exhibit;
import org.jspecify.annotations.Nullable;

/** Moves a watched run on a thread of its own, and has the views read it after each move. */
final class Player implements Playback {
    private static final long USUAL_SPEED = 600;
    private static final long FRAME_MILLIS = 500;
    private static final Duration BETWEEN_COLLECTIONS = Duration.ofSeconds(5);
    /** The views get their turn after so many. */
    private static final int ITERATIONS_AT_ONCE = 100;

    private static final long PLAYING = Long.MAX_VALUE;

    private final Show show;
    private final Exhibit exhibit;
    private final Supplier<Cluster> again;
    private final Runnable cleanUp;
    private final ScheduledThreadPoolExecutor mover = new ScheduledThreadPoolExecutor(
            1,
            Thread.ofPlatform().daemon().name("batchdeck-playback").factory(),
            new ThreadPoolExecutor.DiscardPolicy());
    /** The iteration to stop at. */
    private final AtomicLong goal = new AtomicLong();

    private volatile Mark mark;
    private volatile Instant collectable;
    private volatile long speed = USUAL_SPEED;
    private volatile Runnable moved = () -> {};
    private long collectedAt = System.nanoTime();
    private long framedAt = System.nanoTime();
    private double spareSeconds;

    private record Mark(
            Instant time, long iteration, @Nullable String end) {}

    /** @param exhibit whoever reads it locks it */
    Player(Show show, Exhibit exhibit, Supplier<Cluster> again, Runnable cleanUp) {
        this.show = show;
        this.exhibit = exhibit;
        this.again = again;
        this.cleanUp = cleanUp;
        mark = markOf(exhibit);
        collectable = exhibit.now();
    }

    void drive(Cluster cluster) {
        moved = cluster::moved;
        mover.scheduleWithFixedDelay(this::frame, FRAME_MILLIS, FRAME_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public Cluster origin() {
        return show.origin();
    }

    @Override
    public String description() {
        return show.description();
    }

    @Override
    public Instant start() {
        return Instant.ofEpochSecond(show.setup().workload().from());
    }

    @Override
    public Position position() {
        Mark at = mark;
        return new Position(at.time, at.iteration, at.end == null && goal.get() > at.iteration, speed, at.end);
    }

    @Override
    public Instant collectable() {
        return position().moving() ? collectable : mark.time;
    }

    @Override
    public void play() {
        goal.set(PLAYING);
    }

    @Override
    public void pause() {
        goal.set(0);
    }

    @Override
    public void setSpeed(long wanted) {
        speed = wanted;
    }

    @Override
    public void runTo(long iteration) {
        goal.set(Math.min(iteration, PLAYING - 1));
        mover.execute(this::frame);
    }

    @Override
    public Cluster again() {
        Cluster fresh = again.get();
        fresh.playback().ifPresent(other -> other.setSpeed(speed));
        return fresh;
    }

    @Override
    public void close() {
        pause();
        mover.execute(cleanUp);
        mover.shutdown();
    }

    private void frame() {
        long began = System.nanoTime();
        double passed = (began - framedAt) / 1e9;
        framedAt = began;
        if (!position().moving()) {
            collectable = mark.time;
            return;
        }
        // After the computer has slept, it goes on where it was.
        spareSeconds += speed * Math.min(passed, 5);
        Instant until = mark.time.plusSeconds((long) spareSeconds);
        spareSeconds %= 1;
        try {
            do {
                long last = goal.get();
                synchronized (exhibit) {
                    exhibit.advance(
                            last == PLAYING ? until : Instant.MAX,
                            Math.min(last, exhibit.iteration() + ITERATIONS_AT_ONCE));
                    mark = markOf(exhibit);
                }
            } while (position().moving()
                    && (goal.get() != PLAYING || mark.time.isBefore(until))
                    && System.nanoTime() - began < TimeUnit.MILLISECONDS.toNanos(2 * FRAME_MILLIS));
        } catch (RuntimeException e) {
            mark = new Mark(mark.time, mark.iteration, Fault.of(e).sentence());
        }
        if (!position().moving() || began - collectedAt > BETWEEN_COLLECTIONS.toNanos()) {
            collectedAt = began;
            collectable = mark.time;
        }
        moved.run();
    }

    private static Mark markOf(Exhibit exhibit) {
        return new Mark(
                exhibit.now(), exhibit.iteration(), exhibit.isOver() ? "Nothing more happens in this run." : null);
    }
}
