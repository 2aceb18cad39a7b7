package org.batchdeck.diagnostics.internal.alert;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.jspecify.annotations.Nullable;

/** Cleared alerts, in a document for each month in which some cleared. */
record Archive(Documents documents, Cluster cluster) {
    /** Rules may look this far back in the {@link Ledger}. */
    private static final Duration STAY = Duration.ofDays(1);

    private static final String NAME = "alerts-";

    record Month(List<Alert> alerts) {}

    /** About daily, moves the old ones here. They are written before they are removed, so a crash loses none. */
    void takeFrom(Ledger ledger, Instant now) {
        if (clearedBefore(ledger, now.minus(STAY.multipliedBy(2))).isEmpty()) {
            return;
        }
        Document<Decisions> decisions = Decisions.of(documents, cluster);
        List<Alert> old = decisions.read().appliedTo(clearedBefore(ledger, now.minus(STAY)), now);
        Set<String> ids = old.stream().map(Alert::id).collect(Collectors.toSet());
        old.stream()
                .collect(Collectors.groupingBy(alert -> monthOf(Objects.requireNonNull(alert.cleared()))))
                .forEach((month, alerts) -> document(month)
                        .change(kept -> new Month(Stream.concat(
                                        kept.alerts.stream().filter(alert -> !ids.contains(alert.id())),
                                        alerts.stream())
                                .toList())));
        Ledger.of(documents, cluster).change(kept -> kept.without(ids));
        decisions.change(kept -> kept.only(key -> !ids.contains(key)
                && !(kept.silences().get(key) instanceof Silence silence
                        && silence.until().isBefore(now.minus(STAY)))));
    }

    /** At least those that cleared at or after a moment; all for null. */
    List<Alert> since(@Nullable Instant from) {
        Path folder = documents.folder(cluster.name());
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.matches(NAME + "\\d{4}-(0[1-9]|1[0-2])\\.json"))
                    .map(name -> YearMonth.parse(name.substring(NAME.length(), name.indexOf('.'))))
                    .filter(month -> from == null || !month.isBefore(monthOf(from)))
                    .flatMap(month -> document(month).read().alerts.stream())
                    .toList();
        } catch (IOException e) {
            throw Fault.failed(folder + " cannot be read", e);
        }
    }

    private static List<Alert> clearedBefore(Ledger ledger, Instant moment) {
        return ledger.cleared().stream()
                .filter(alert -> Objects.requireNonNull(alert.cleared()).isBefore(moment))
                .toList();
    }

    private static YearMonth monthOf(Instant moment) {
        return YearMonth.from(moment.atZone(ZoneOffset.UTC));
    }

    private Document<Month> document(YearMonth month) {
        return documents.open(cluster.name(), NAME + month, Month.class, 1, new Month(List.of()));
    }
}
