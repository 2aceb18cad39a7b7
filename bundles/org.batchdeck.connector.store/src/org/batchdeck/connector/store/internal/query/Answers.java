package org.batchdeck.connector.store.internal.query;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.QosTargets;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.files.Edition;

/** Answers questions from the attempts, the recorded sizes and the QoS targets. Safe for any thread. */
public final class Answers {

    private static final int MOST_KEPT = 32;
    private static final int MOST_ROWS_KEPT = 30_000;

    private final Engine engine;
    private final Recordings recordings;
    private final Documents documents;
    private final Bypasses bypasses = new Bypasses();

    /** Views ask the same again after every poll, mostly of an unchanged history. The latest asked comes last. */
    private final SequencedMap<Basis, Table> kept = new LinkedHashMap<>();

    /** All that an answer depends on, unless it needs the recordings. */
    private record Basis(Question question, List<Formula> formulas, List<Edition> editions) {}

    public Answers(Engine engine, Recordings recordings, Documents documents) {
        this.engine = engine;
        this.recordings = recordings;
        this.documents = documents;
    }

    /** From one edition of each cluster. */
    public Table to(Question question, List<Edition> all) {
        List<String> wanted = question.among().get(Dimension.CLUSTER);
        List<Edition> editions = all.stream()
                .filter(edition ->
                        wanted == null || wanted.contains(edition.folder().cluster()))
                .toList();
        List<Formula> formulas = question.metrics().stream()
                .map(metric -> Formulas.of(metric, () -> targets(editions)))
                .toList();
        if (question.metrics().stream().anyMatch(Capacities.METRICS::contains)) {
            return compute(question, formulas, editions, editions);
        }
        Basis basis = new Basis(question, formulas, editions);
        Table answer;
        synchronized (kept) {
            answer = kept.get(basis);
        }
        if (answer == null) {
            answer = compute(question, formulas, editions, List.of());
        }
        keep(basis, answer);
        return answer;
    }

    private void keep(Basis basis, Table answer) {
        synchronized (kept) {
            if (answer.size() <= MOST_ROWS_KEPT) {
                kept.putLast(basis, answer);
            }
            if (kept.size() > MOST_KEPT) {
                kept.pollFirstEntry();
            }
        }
    }

    /** @param sized the editions whose sizes are needed */
    private Table compute(Question question, List<Formula> formulas, List<Edition> editions, List<Edition> sized) {
        Periods periods =
                Periods.of(question, editions.stream().map(Edition::manifest).toList());
        Tally tally = new Tally(engine, bypasses, question);
        Sheet sheet = question.by().isEmpty() && Capacities.METRICS.containsAll(question.metrics())
                ? new Sheet(formulas)
                : tally.of(formulas, editions, periods.windows());
        Capacities capacities = new Capacities(tally, recordings, sized, periods);
        capacities.groups().forEach(sheet::row);
        if (question.by().isEmpty()) {
            periods.windows().forEach(window -> sheet.row(new Group(window.period(), List.of())));
        }
        return new Answer(question, periods, capacities).table(sheet);
    }

    private Map<String, QosTargets> targets(List<Edition> editions) {
        return editions.stream()
                .map(edition -> edition.folder().cluster())
                .collect(Collectors.toMap(
                        cluster -> cluster,
                        cluster -> QosTargets.of(documents, cluster).read()));
    }
}
