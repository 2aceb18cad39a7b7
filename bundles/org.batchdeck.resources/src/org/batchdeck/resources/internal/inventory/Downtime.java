package org.batchdeck.resources.internal.inventory;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.recording.Recordings;
import org.jspecify.annotations.Nullable;

/**
 * When nodes were out of service, from their recorded changes. Time that nobody observed counts neither way.
 *
 * @param known the stretches that were observed
 * @param nodeHours of all nodes, over those
 */
record Downtime(List<Outage> outages, List<Period> known, double nodeHours) {
    /** Why a node was out. */
    enum Cause implements Status {
        /** Out inside a maintenance reservation, or drained with that as its reason. */
        MAINTENANCE(Tone.NEUTRAL),
        DRAINED(Tone.WARNING),
        DOWN(Tone.BAD),
        UNKNOWN(Tone.NEUTRAL);

        private final Tone tone;

        Cause(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    /** @param observed the parts of its time that count */
    record Outage(
            String node,
            Cause cause,
            @Nullable String reason,
            @Nullable Integer cores,
            List<Period> observed) {
        double hours() {
            return hoursIn(observed);
        }
    }

    private record Version<T>(T thing, Period time) {}

    static boolean isOut(NodeState state) {
        return switch (state) {
            case DRAINING, DRAINED, DOWN, UNKNOWN -> true;
            default -> false;
        };
    }

    /** The changes are latest first, and go back to the first recording. */
    static Downtime of(List<Recordings.Change> nodes, List<Recordings.Change> reservations, List<Period> known) {
        Map<String, List<Version<Reservation>>> planned = new HashMap<>();
        for (Version<Reservation> version : versions(reservations, Reservation.class)) {
            Reservation one = version.thing();
            if (one.settings().is(ReservationSetting.MAINTENANCE)
                    && (one.end() == null || one.end().isAfter(one.start()))) {
                version.time()
                        .overlap(new Period(one.start(), one.end()))
                        .ifPresent(time -> HostList.expand(Objects.toString(one.hosts(), ""))
                                .forEach(host -> planned.computeIfAbsent(host, key -> new ArrayList<>())
                                        .add(new Version<>(one, time))));
            }
        }
        List<Outage> outages = new ArrayList<>();
        double nodeHours = 0;
        for (Version<Node> version : versions(nodes, Node.class)) {
            Node node = version.thing();
            List<Period> left = within(known, version.time());
            nodeHours += hoursIn(left);
            if (!isOut(node.state())) {
                continue;
            }
            for (Version<Reservation> window : planned.getOrDefault(node.name(), List.of())) {
                outages.add(new Outage(
                        node.name(),
                        Cause.MAINTENANCE,
                        node.reason() == null ? window.thing().name() : node.reason(),
                        node.installed().cores(),
                        within(left, window.time())));
                left = outside(left, window.time());
            }
            Cause cause = node.state() == NodeState.DOWN
                    ? Cause.DOWN
                    : node.state() == NodeState.UNKNOWN
                            ? Cause.UNKNOWN
                            : Objects.toString(node.reason(), "").matches("(?is)maint.*")
                                    ? Cause.MAINTENANCE
                                    : Cause.DRAINED;
            outages.add(new Outage(
                    node.name(), cause, node.reason(), node.installed().cores(), left));
        }
        outages.removeIf(outage -> outage.observed().isEmpty());
        return new Downtime(outages, known, nodeHours);
    }

    static double hoursIn(List<Period> times) {
        return times.stream().mapToLong(time -> time.length().toMillis()).sum() / 3_600_000.0;
    }

    static List<Period> within(List<Period> times, Period bounds) {
        return times.stream().flatMap(time -> time.overlap(bounds).stream()).toList();
    }

    private static List<Period> outside(List<Period> times, Period bounds) {
        return Stream.concat(
                        within(times, new Period(null, bounds.from())).stream(),
                        bounds.to() == null ? Stream.empty() : within(times, new Period(bounds.to(), null)).stream())
                .toList();
    }

    private static <T extends Record> List<Version<T>> versions(List<Recordings.Change> changes, Class<T> type) {
        Map<String, Instant> replaced = new HashMap<>();
        List<Version<T>> versions = new ArrayList<>();
        for (Recordings.Change change : changes) {
            Instant until = replaced.put(change.key(), change.time());
            if (change.after() instanceof String text) {
                versions.add(new Version<>(JsonFile.fromText(text, type), new Period(change.time(), until)));
            }
        }
        return versions;
    }
}
