package org.batchdeck.connector.store.internal.query;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Manifest;
import org.batchdeck.connector.store.internal.files.Span;

/**
 * The periods of an answer.
 *
 * @param windows one for each period, in order
 * @param observed the time that means are taken over: a period's open ends stop where the history does, and what the
 *     collector has yet to see does not count
 */
record Periods(List<Window> windows, Span observed) {
    static Periods of(Question question, List<Manifest> manifests) {
        Instant from = question.period().from();
        Instant to = question.period().to();
        Span asked = new Span(
                from == null ? Span.ALWAYS.from() : ceiling(from), to == null ? Span.ALWAYS.to() : ceiling(to));
        Span recorded = recorded(manifests);
        Span closed = new Span(from == null ? recorded.from() : asked.from(), to == null ? recorded.to() : asked.to());
        Span observed =
                new Span(closed.from(), to == null ? recorded.to() - 1 : Math.min(asked.to(), horizon(manifests)));
        Step step = question.every();
        if (step == null) {
            return new Periods(List.of(new Window(0, asked)), observed);
        }
        if (from == null && question.metrics().contains(Metric.BACKLOG_CORE_HOURS)) {
            closed = new Span(Math.min(closed.from(), firstSubmission(manifests)), closed.to());
        }
        return new Periods(closed.length() == 0 ? List.of() : series(closed, step, question.zone()), observed);
    }

    /** The part of a period that means are taken over. */
    Span observed(int period) {
        return windows.get(period).span().within(observed);
    }

    private static List<Window> series(Span span, Step step, ZoneId zone) {
        List<Instant> edges = step.edges(Instant.ofEpochSecond(span.from()), Instant.ofEpochSecond(span.to()), zone);
        return IntStream.range(0, edges.size() - 1)
                .mapToObj(i -> new Window(
                        i,
                        new Span(edges.get(i).getEpochSecond(), edges.get(i + 1).getEpochSecond())))
                .toList();
    }

    private static Span recorded(List<Manifest> manifests) {
        return Coverage.span(manifests.stream().map(Manifest::coverage).toList(), Period.ALL)
                .map(span -> new Span(
                        ceiling(Objects.requireNonNull(span.from())), ceiling(Objects.requireNonNull(span.to()))))
                .orElse(Span.NEVER);
    }

    /** Where knowledge ends, if collectors say so. Of imported logs, only the operator knows what they cover. */
    private static long horizon(List<Manifest> manifests) {
        return manifests.stream()
                .mapToLong(manifest -> Objects.requireNonNullElse(manifest.collectedUntil(), Span.ALWAYS.to()))
                .reduce(recorded(manifests).to() - 1, Math::max);
    }

    /** Jobs waited before the first one started. */
    private static long firstSubmission(List<Manifest> manifests) {
        return manifests.stream()
                .flatMap(manifest -> manifest.settled().stream())
                .filter(file -> !file.shelf().equals(DataFile.NO_END))
                .mapToLong(file -> file.reach().from())
                .reduce(Span.ALWAYS.to(), Math::min);
    }

    private static long ceiling(Instant time) {
        return time.getEpochSecond() + Integer.signum(time.getNano());
    }
}
