package org.batchdeck.workload.internal.reservation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Writes one entry of the ledger, once the scheduler has been changed and read back.
 *
 * @param seen the entry as it stood when the change was planned; blank if there was none
 * @param wanted null to forget it, which is done only if its reservations are gone
 * @param expected the reservations to look for, and to mark as they are then
 * @param cautions for the preview
 */
record Keeping(
        Document<Ledger> document,
        Cluster cluster,
        String name,
        Ledger.Entry seen,
        Ledger.@Nullable Entry wanted,
        List<Mark> expected,
        List<String> cautions)
        implements KeptAction {

    static final String KIND = "reservation keep";

    /** As the audit log has it. */
    record Saved(String name, Ledger.Entry seen, Ledger.@Nullable Entry wanted, List<Mark> expected) {}

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public Optional<String> saved() {
        return Optional.of(JsonFile.textOf(new Saved(name, seen, wanted, expected)));
    }

    @Override
    public String describe() {
        Ledger.Entry entry = wanted == null || !wanted.saysSomething() ? seen : wanted;
        Series series = entry.series();
        String what = series == null
                ? "the notes on "
                : series.enabled() || entry.equals(seen) ? "the series " : "the disabled series ";
        return (wanted != null && wanted.saysSomething() ? "Keep " : "Forget ") + what + Words.oneLine(name);
    }

    @Override
    public List<String> items() {
        return List.of(name);
    }

    @Override
    public Action only(List<String> some) {
        return this;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.RESERVATIONS);
    }

    @Override
    public List<String> warnings(Snapshot before) {
        return cautions;
    }

    /** So that no command runs for a definition that someone else has replaced meanwhile. */
    @Override
    public Plan plan(Snapshot before) {
        checkUnchangedIn(document.read());
        return KeptAction.super.plan(before);
    }

    @Override
    public void keep() {
        Reading<List<Reservation>> reading =
                cluster.latest().reading(Part.RESERVATIONS).orElseThrow();
        List<Reservation> live = cluster.latest().get(Part.RESERVATIONS);
        if (wanted == null
                && live.stream().anyMatch(one -> one.state() != ReservationState.ENDED && seen.covers(one))) {
            throw Fault.failed("It is kept, since the scheduler may still hold some of it.");
        }
        Ledger.Entry entry = result();
        List<Mark> marks = new ArrayList<>(entry.marks());
        for (Mark mark : expected) {
            boolean unsure = mark.id() == null && (entry.series() == null || reading.failure() != null);
            live.stream()
                    .filter(one -> one.name().equals(mark.name()))
                    .max(Comparator.comparing(one -> one.id().equals(mark.id())))
                    .map(Mark::of)
                    .or(() -> Optional.of(mark).filter(any -> unsure))
                    .ifPresent(found -> {
                        marks.removeIf(old -> old.name().equals(found.name()));
                        marks.add(found);
                    });
        }
        document.change(ledger -> {
            checkUnchangedIn(ledger);
            return ledger.with(entry.with(marks), live, reading.time());
        });
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        List<Mark> held = before.get(Part.RESERVATIONS).stream()
                .filter(seen::covers)
                .map(Mark::of)
                .toList();
        return List.of(new Keeping(document, cluster, name, result(), seen, held, List.of()));
    }

    private Ledger.Entry result() {
        return wanted != null ? wanted : new Ledger.Entry(seen.key(), Map.of(), null, List.of());
    }

    private void checkUnchangedIn(Ledger ledger) {
        if (ledger.find(seen.key())
                .filter(found -> !found.with(seen.marks()).equals(seen))
                .isPresent()) {
            throw Fault.failed("Someone has changed " + Words.oneLine(name) + " meanwhile; ask for it again.");
        }
    }
}
