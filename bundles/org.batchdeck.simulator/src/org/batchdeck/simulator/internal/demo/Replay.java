package org.batchdeck.simulator.internal.demo;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.States;
import org.batchdeck.simulator.internal.life.Ledger;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.Site;
import org.jspecify.annotations.Nullable;

/** Lives through the demo's recent past again, in worlds of its own, and takes pictures on the way. */
final class Replay {
    private static final long HOUR = 3600;
    private static final long DAY = 24 * HOUR;
    private static final long FINEST = 300;
    private static final long FURTHEST = 30 * DAY;

    private final Site site;
    private final Start start;
    private final Checkpoints checkpoints;
    private @Nullable World past;
    private @Nullable World present;

    Replay(Site site, Start start, Checkpoints checkpoints) {
        this.site = site;
        this.start = start;
        this.checkpoints = checkpoints;
    }

    /** Each picture stands until the next. */
    void run(@Nullable Instant after, long now, BiConsumer<Snapshot, Duration> sink) {
        Pictures pictures = new Pictures();
        Set<Part<?>> parts = new HashSet<>(States.parts());
        parts.add(Part.HEALTH);
        long time = Math.max(
                next(now - FURTHEST, spacingAt(FURTHEST)), after == null ? 0 : next(after.getEpochSecond(), FINEST));
        while (time <= now) {
            World world = worldAt(time);
            long following = next(time, spacingAt(now - time));
            sink.accept(
                    pictures.take(parts, Instant.ofEpochSecond(time), world, null),
                    Duration.ofSeconds(following - time));
            time = following;
        }
    }

    /** Someone waits while the pictures are recorded, so the old ones are few. */
    private static long spacingAt(long age) {
        return age > 7 * DAY ? 6 * HOUR : age > 2 * DAY ? 2 * HOUR : age > 4 * HOUR ? HOUR / 2 : FINEST;
    }

    private World worldAt(long time) {
        if (time < start.present().from()) {
            past = past == null ? World.begin(site, start.past().getLast()) : past;
            past.runUntil(time, Ledger.NONE);
            return past;
        }
        present = present == null ? checkpoints.latest(time) : present;
        checkpoints.runOn(present, time, Ledger.NONE);
        return present;
    }

    private static long next(long time, long every) {
        return time - Math.floorMod(time, every) + every;
    }
}
