package org.batchdeck.ui;

import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.ui.form.Errand;
import org.jspecify.annotations.Nullable;

/** The work under way in the background, and the latest long work that has ended. Safe for any thread. */
public final class Activities {
    /** Work that is shorter than this is not worth showing. */
    public static final Duration NOTICED = Duration.ofSeconds(1);

    private static final int ENDED_KEPT = 20;

    private final Map<Thread, Activity> running = new ConcurrentHashMap<>();
    private final Deque<Activity> ended = new ConcurrentLinkedDeque<>();

    /**
     * One piece of work.
     *
     * @param words how far it has come, or how it ended
     * @param cancel for the UI thread; null when that is not safe
     */
    public record Activity(
            String title,
            Instant since,
            String words,
            Tone tone,
            @Nullable Runnable cancel) {
        public boolean isLong() {
            return Duration.between(since, Instant.now()).compareTo(NOTICED) >= 0;
        }
    }

    public List<Activity> running() {
        return List.copyOf(running.values());
    }

    /** Newest first. */
    public List<Activity> ended() {
        return List.copyOf(ended);
    }

    /** Progress that is also told here. It is for the errand's own thread. */
    public Errand.Progress following(Errand.Progress progress) {
        Thread errand = Thread.currentThread();
        return new Errand.Progress() {
            @Override
            public void at(String words) {
                progress.at(words);
                running.computeIfPresent(
                        errand, (key, it) -> new Activity(it.title, it.since, words, it.tone, it.cancel));
            }

            @Override
            public void committing(String words) {
                progress.committing(words);
                running.computeIfPresent(errand, (key, it) -> new Activity(it.title, it.since, words, it.tone, null));
            }
        };
    }

    /** @param cancel null for work that nobody has asked for, whose end is no news either */
    <T> T during(String title, @Nullable Runnable cancel, Supplier<T> work) {
        running.put(Thread.currentThread(), new Activity(title, Instant.now(), "", Tone.WAITING, cancel));
        String words = "";
        try {
            return work.get();
        } catch (Fault fault) {
            words = fault.sentence();
            throw fault;
        } finally {
            Activity it = Objects.requireNonNull(running.remove(Thread.currentThread()));
            if (cancel != null && (it.isLong() || it.cancel == null)) {
                String took = "Ended after "
                        + Durations.format(
                                Duration.between(it.since, Instant.now()).toSeconds()) + ". ";
                ended.addFirst(new Activity(
                        title, it.since, (took + words).strip(), words.isEmpty() ? Tone.NEUTRAL : Tone.BAD, null));
                if (ended.size() > ENDED_KEPT) {
                    ended.pollLast();
                }
            }
        }
    }
}
