package org.batchdeck.workload.internal.reservation;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.ClusterFiles;
import org.jspecify.annotations.Nullable;

/** Turns what someone wants of reservations into actions, against the cluster as it is now. Making one waits for the scheduler. */
public final class Planner {

    static final String NO_EXTENT = "Say what to reserve: a node list, a number of nodes or of tasks, or a queue.";

    private static final Set<ReservationSetting> ACCESS =
            EnumSet.range(ReservationSetting.USERS, ReservationSetting.QUEUES);
    private static final Set<ReservationSetting> EXTENT = EnumSet.of(
            ReservationSetting.HOSTS, ReservationSetting.NODES, ReservationSetting.TASKS, ReservationSetting.QUEUE);

    private final Cluster cluster;
    private final ZonedDateTime now;
    private final Document<Ledger> document;
    private final Agenda agenda;

    /** @param now the present that the wishes were read against, in the zone that new series follow */
    public Planner(Documents documents, Cluster cluster, ZonedDateTime now) {
        this.cluster = cluster;
        this.now = now.truncatedTo(ChronoUnit.SECONDS);
        document = Ledger.of(documents, cluster);
        agenda = new Agenda(cluster.fresh(Set.of(Part.RESERVATIONS)), document.read(), now.getZone());
    }

    public List<Action> create(Wish asked) {
        Wish wish = completed(flagged(asked, null));
        String name = wish.settings()
                .text(ReservationSetting.NAME)
                .orElseThrow(() -> Fault.badInput("A reservation needs a name."));
        if (agenda.recurring().stream().anyMatch(series -> series.name().equals(name))) {
            throw Fault.failed("There is a recurring reservation called " + name + " already.");
        }
        Ledger.Entry entry = Ledger.Entry.blank().noting(wish.kept());
        if (wish.recurs()) {
            refuseIfTaken(name);
            Series series = Series.of(wish, now.getZone());
            return book(
                    new Subject(entry.with(series), null, List.of()),
                    series,
                    new Settings<ReservationSetting>(Map.of()));
        }
        if (!ReservationSlot.of(wish.settings()).endsAfter(now.toInstant())) {
            throw ReservationSetting.START.refusal("The reservation would be over already.");
        }
        ReservationAction action = ReservationAction.create(wish.settings());
        // An entry with nothing to say still displaces that of an earlier reservation of this name.
        boolean reused = agenda.ledger().entries().stream()
                .flatMap(other -> other.marks().stream())
                .anyMatch(mark -> mark.name().equals(name));
        return entry.saysSomething() || reused
                ? List.of(action, keeping(name, entry, entry, List.of(Mark.of(action.settings())), List.of()))
                : List.of(action);
    }

    /** @param word a reservation's id or name, or the name of a series */
    public List<Action> modify(String word, Wish asked) {
        Subject subject = agenda.find(word);
        Wish wish = flagged(asked, subject.note(KeptSetting.CATEGORY));
        Ledger.Entry entry = subject.entry().noting(wish.kept());
        Reservation one = subject.one();
        if (one == null) {
            Series series = subject.series().orElseThrow().changedBy(wish);
            return book(new Subject(entry, null, subject.members()), series, wish.settings());
        }
        if (wish.recurs() || wish.kept().has(KeptSetting.LOOK_AHEAD)) {
            throw KeptSetting.REPEAT.refusal(subject.series()
                    .map(series -> "It is set for the whole series, " + series.name() + ".")
                    .orElse("A single reservation cannot become a recurring one; create that anew."));
        }
        List<Action> actions = new ArrayList<>();
        if (!wish.settings().values().isEmpty()) {
            actions.add(new ReservationAction(ReservationAction.Verb.MODIFY, List.of(one.id()), wish.settings()));
        }
        if (entry.saysSomething() || subject.entry().saysSomething()) {
            actions.add(keeping(subject.name(), entry, entry, List.of(Mark.of(one)), List.of()));
        }
        return actions;
    }

    /** A series goes with its definition; one occurrence leaves the rest. */
    public List<Action> delete(List<String> words) {
        List<Subject> subjects = words.stream().map(agenda::find).distinct().toList();
        List<String> ids = subjects.stream()
                .flatMap(subject -> subject.one() == null
                        ? subject.members().stream().map(Reservation::id)
                        : Stream.of(subject.id()))
                .distinct()
                .toList();
        List<Action> actions = new ArrayList<>(ids.isEmpty() ? List.of() : List.of(ReservationAction.delete(ids)));
        for (Subject subject : subjects) {
            Ledger.Entry entry = subject.entry();
            boolean goesWithItsSeries =
                    subject.one() != null && subjects.contains(new Subject(entry, null, subject.members()));
            if (agenda.ledger().find(entry.key()).isPresent() && !goesWithItsSeries) {
                // Keeping a series as it is lets Undo give it the occurrence back, under whatever id.
                boolean stays = subject.one() != null && subject.series().isPresent();
                actions.add(keeping(
                        stays ? subject.series().orElseThrow().name() : subject.name(),
                        entry,
                        stays ? entry : null,
                        List.of(),
                        List.of()));
            }
        }
        return actions.stream().distinct().toList();
    }

    /** Disables series, or enables them and books what they lack. */
    public List<Action> enable(List<String> words, boolean on) {
        return seriesCalled(words)
                .flatMap(subject -> book(
                        subject,
                        subject.series().orElseThrow().switched(on),
                        new Settings<ReservationSetting>(Map.of()))
                        .stream())
                .toList();
    }

    /** @param words none for every enabled series */
    public List<Action> renew(List<String> words) {
        List<Subject> subjects =
                words.isEmpty() ? agenda.recurring() : seriesCalled(words).toList();
        List<Action> actions = new ArrayList<>();
        for (Subject subject : subjects) {
            Series series = subject.series().orElseThrow();
            if (!series.enabled() && !words.isEmpty()) {
                throw Fault.failed(series.name() + " is disabled; enable it to book it again.");
            }
            if (!subject.lacking(series.bookings(Agenda.repeatsOn(cluster), now.toInstant()))
                    .isEmpty()) {
                actions.addAll(book(subject, series, new Settings<ReservationSetting>(Map.of())));
            }
        }
        return actions;
    }

    private Stream<Subject> seriesCalled(List<String> words) {
        return words.stream()
                .map(agenda::find)
                .map(subject -> {
                    if (subject.series().isEmpty()) {
                        throw Fault.badInput("Reservation " + Words.oneLine(subject.name()) + " does not recur.");
                    }
                    return new Subject(subject.entry(), null, subject.members());
                })
                .distinct();
    }

    private ZoneId clusterZone() {
        return cluster.machine()
                .<ZoneId>map(machine -> ZoneOffset.of(
                        machine.text(ClusterFiles.script("date +%z")).strip()))
                .orElseGet(ZoneId::systemDefault);
    }

    private List<Action> book(Subject subject, Series wanted, Settings<ReservationSetting> changes) {
        // What is booked keeps its names unless it moves.
        boolean placing = subject.members().isEmpty()
                || changes.has(ReservationSetting.START)
                || subject.series()
                        .filter(old -> old.days().equals(wanted.days()))
                        .isEmpty();
        Series series = placing && Agenda.repeatsOn(cluster) ? wanted.keptBy(this::clusterZone) : wanted;
        Rebooking rebooking = new Rebooking(cluster, subject, series, changes, now);
        rebooking.additions().forEach(mark -> refuseIfTaken(mark.name()));
        List<Mark> expected = Stream.concat(subject.members().stream().map(Mark::of), rebooking.additions().stream())
                .toList();
        Ledger.Entry entry = subject.entry().with(series).with(rebooking.marksLeft());
        return Stream.concat(
                        rebooking.actions().stream(),
                        Stream.of(keeping(series.name(), entry, entry, expected, rebooking.cautions())))
                .toList();
    }

    private void refuseIfTaken(String name) {
        if (agenda.reservations().stream().anyMatch(one -> one.name().equals(name))) {
            throw Fault.failed("There is a reservation called " + name + " already.");
        }
    }

    private Keeping keeping(
            String name, Ledger.Entry of, Ledger.@Nullable Entry wanted, List<Mark> expected, List<String> cautions) {
        Ledger.Entry seen =
                agenda.ledger().find(of.key()).orElse(new Ledger.Entry(of.key(), Map.of(), null, List.of()));
        return new Keeping(document, cluster, name, seen, wanted, expected, cautions);
    }

    /** By default it starts now, and is for whoever makes it. */
    private Wish completed(Wish asked) {
        Settings<ReservationSetting> given = asked.settings()
                .only(setting -> asked.settings().has(setting)
                        && (setting.description().form() != ValueForm.FLAG
                                || asked.settings().is(setting)));
        Wish wish = new Wish(given, asked.kept());
        if (EXTENT.stream().noneMatch(given::has)) {
            throw Fault.badInput(NO_EXTENT);
        }
        if (!given.has(ReservationSetting.START)) {
            wish = wish.with(ReservationSetting.START, now.toInstant().toString());
        }
        return ACCESS.stream().anyMatch(given::has)
                ? wish
                : wish.with(
                        ReservationSetting.USERS,
                        cluster.snapshot(Set.of(Part.IDENTITY))
                                .get(Part.IDENTITY)
                                .user());
    }

    /** The scheduler's maintenance flag follows the category, unless the wish says otherwise. */
    private Wish flagged(Wish wish, @Nullable String earlier) {
        String category = wish.kept().values().get(KeptSetting.CATEGORY);
        boolean maintenance = KeptSetting.MAINTENANCE.equals(category);
        return category == null
                        || maintenance == KeptSetting.MAINTENANCE.equals(earlier)
                        || wish.settings().has(ReservationSetting.MAINTENANCE)
                        || !Agenda.offers(cluster, ReservationAction.Verb.CREATE, ReservationSetting.MAINTENANCE)
                ? wish
                : wish.with(ReservationSetting.MAINTENANCE, maintenance ? ValueForm.YES : ValueForm.NO);
    }
}
