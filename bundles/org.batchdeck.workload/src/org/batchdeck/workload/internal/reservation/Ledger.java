package org.batchdeck.workload.internal.reservation;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/** What Batchdeck keeps about one cluster's reservations. */
record Ledger(List<Entry> entries) {

    /**
     * One reservation, or one series.
     *
     * @param key tells entries apart, and means nothing
     * @param marks of its reservations. That of a deleted occurrence stays, so that it is not booked again.
     */
    record Entry(
            String key,
            Map<KeptSetting, String> notes,
            @Nullable Series series,
            List<Mark> marks) {

        static Entry blank() {
            return new Entry(UUID.randomUUID().toString(), Map.of(), null, List.of());
        }

        Entry noting(Settings<KeptSetting> changes) {
            return new Entry(key, Wish.merged(notes, changes.only(KeptSetting::isNote)), series, marks);
        }

        Entry with(@Nullable Series other) {
            return new Entry(key, notes, other, marks);
        }

        Entry with(List<Mark> others) {
            return new Entry(key, notes, series, others);
        }

        boolean covers(Reservation reservation) {
            return marks.stream().anyMatch(mark -> mark.fits(reservation));
        }

        boolean saysSomething() {
            return series != null || !notes.isEmpty();
        }
    }

    static Document<Ledger> of(Documents documents, Cluster cluster) {
        return documents.open(cluster.name(), "reservations", Ledger.class, 1, new Ledger(List.of()));
    }

    Optional<Entry> find(String key) {
        return entries.stream().filter(entry -> entry.key.equals(key)).findFirst();
    }

    /** With this entry in place of its earlier self, and without what is over or has passed to it. */
    Ledger with(Entry entry, List<Reservation> live, Instant now) {
        List<Reservation> claimed = live.stream().filter(entry::covers).toList();
        Stream<Entry> others = entries.stream()
                .filter(other -> !other.key.equals(entry.key))
                .map(other -> without(other, mark -> claimed.stream().anyMatch(mark::fits)));
        return new Ledger(Stream.concat(others, Stream.of(entry))
                .map(one ->
                        without(one, mark -> mark.isOver(now) && live.stream().noneMatch(mark::fits)))
                .filter(one -> one.series != null || (one.saysSomething() && !one.marks.isEmpty()))
                .toList());
    }

    private static Entry without(Entry entry, Predicate<Mark> unwanted) {
        return entry.with(entry.marks.stream().filter(unwanted.negate()).toList());
    }
}
