package org.batchdeck.simulator.trial;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.ImportOrder;
import org.batchdeck.connector.history.Importer;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;

/** Reads workloads. Interrupting the thread cancels that. */
public final class Workloads {
    private Workloads() {}

    /** From logs of any format that can be imported. Nothing is stored. */
    public static Workload ofFiles(Importer importer, ImportOrder order, Period period, long warmUp) {
        Gathering gathering = new Gathering(period, warmUp);
        List<String> sentences = new ArrayList<>();
        AtomicReference<@Nullable Resources> machine = new AtomicReference<>();
        Importer.Scan scan = importer.scan(order, gathering, new Importer.Listener() {
            @Override
            public void rejected(String sentence) {
                if (sentences.size() < 100) {
                    sentences.add(sentence);
                }
            }

            @Override
            public void progress(long records) {
                TrialRun.stopIfCancelled();
            }

            @Override
            public void machine(Resources installed) {
                machine.set(installed);
            }
        });
        gathering.leaveOut("that had not ended", scan.notEnded());
        gathering.leaveOut("unreadable", scan.rejected());
        // Nothing was imported, so there is nothing to undo.
        scan.notes().forEach(note -> sentences.add(note.replace("undo the import and ", "")));
        return gathering.workload(
                machine.get(),
                scan.rejected(),
                sentences.stream().map(Gathering::partial).toList());
    }

    public static Workload ofHistory(History history, Cluster cluster, Period period, ZoneId zone, long warmUp) {
        List<Notice> notices = history.notices(List.of(cluster), period, zone);
        Instant from = period.from();
        List<Attempt> attempts = new ArrayList<>(history.attempts(
                cluster,
                new AttemptSearch(
                        from == null ? null : from.minusSeconds(warmUp),
                        null,
                        period.to(),
                        List.of(),
                        Map.of(),
                        some -> {
                            TrialRun.stopIfCancelled();
                            return some;
                        },
                        Gathering.MOST_JOBS + 1)));
        if (attempts.size() > Gathering.MOST_JOBS) {
            throw Gathering.tooMany();
        }
        // Those of one second are submitted in the order of their ids.
        attempts.sort(Comparator.comparing(
                        (Attempt it) -> Objects.requireNonNullElse(it.times().submit(), Instant.MIN))
                .thenComparing(Attempt::id, NaturalOrder::compare));
        // The period ends where the history does, so that time with no records does not count as idle.
        Instant to = period.to() == null && !cluster.can(Capability.HISTORY)
                ? null
                : history.span(List.of(cluster), period).orElse(period).to();
        Gathering gathering = new Gathering(
                new Period(from == null ? null : begin(from, history.span(List.of(cluster), period), attempts), to),
                warmUp);
        attempts.forEach(gathering);
        return gathering.workload(null, 0, notices);
    }

    /** Nor does the time before the history begins count as idle. A job may have been submitted before that. */
    static Instant begin(Instant asked, Optional<Period> covered, List<Attempt> attempts) {
        Instant first = Stream.concat(
                        Stream.of(covered.map(Period::from).orElse(asked)),
                        attempts.stream()
                                .flatMap(it -> Stream.ofNullable(it.times().submit())))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        return first.isAfter(asked) ? first : asked;
    }
}
