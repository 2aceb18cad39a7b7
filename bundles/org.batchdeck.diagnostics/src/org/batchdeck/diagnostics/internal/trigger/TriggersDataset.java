package org.batchdeck.diagnostics.internal.trigger;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Durations;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code triggers}. */
@Component(service = Dataset.class)
public final class TriggersDataset implements Dataset {
    public static final String ID = "triggers";
    public static final String ONE = "trigger";
    private static final Duration UNWATCHED = Duration.ofMinutes(5);

    /** @param trigger null for one of the scheduler's own */
    private record Row(
            @Nullable Trigger trigger,
            String name,
            String keeper,
            Firing.State state,
            String on,
            String match,
            String event,
            long offset,
            String does,
            Latest latest) {}

    /** @param expected of the next firing if one is foreseen, else of the last */
    private record Latest(
            @Nullable Instant expected,
            @Nullable Firing firing,
            @Nullable String output) {}

    private static final List<Field<Row>> FIELDS = List.of(
            Field.of("name", "Trigger", Unit.TEXT, Row::name),
            Field.of("kept-by", "Kept by", Unit.TEXT, Row::keeper),
            Field.of("state", "State", Unit.STATE, Row::state),
            Field.of(
                    "when",
                    "When",
                    Unit.TEXT,
                    row -> row.trigger != null
                            ? row.trigger.when()
                            : row.on + " " + row.event
                                    + (row.offset == 0
                                            ? ""
                                            : (row.offset < 0 ? " -" : " ") + Durations.exactly(Math.abs(row.offset)))),
            Field.of("on", "On", Unit.TEXT, Row::on),
            Field.of("match", "Which", Unit.TEXT, Row::match),
            Field.of("event", "At", Unit.TEXT, Row::event),
            Field.<Row>of("offset", "Offset", Unit.SECONDS, Row::offset).notAdditive(),
            Field.of("does", "Does", Unit.TEXT, Row::does),
            Field.of("expected", "Expected", Unit.TIME, row -> row.latest.expected),
            Field.of(
                    "actual",
                    "Actual",
                    Unit.TIME,
                    row -> row.latest.firing == null ? null : row.latest.firing.actual()),
            Field.of(
                    "result",
                    "Last result",
                    Unit.STATE,
                    row -> row.latest.firing == null ? null : row.latest.firing.state()),
            Field.of(
                    "subject",
                    "Last subject",
                    Unit.TEXT,
                    row -> row.latest.firing == null ? null : row.latest.firing.subject()),
            Field.of("output", "Output", Unit.TEXT, row -> row.latest.output),
            Field.<Row>of(
                            "per-hour",
                            "Firings an hour",
                            Unit.COUNT,
                            row -> row.trigger == null ? null : row.trigger.perHour())
                    .notAdditive(),
            Field.<Row>of(
                            "touch",
                            "Jobs or nodes an hour",
                            Unit.COUNT,
                            row -> row.trigger == null || row.trigger.does() != Trigger.Does.ACTION
                                    ? null
                                    : row.trigger.touch())
                    .notAdditive(),
            Field.of(
                    "comment",
                    "Comment",
                    Unit.TEXT,
                    row -> row.trigger == null ? null : row.trigger.text(TriggerSetting.COMMENT)));

    private final Documents documents;

    /** The dataset {@code trigger}, which its editor shows. */
    @Component(service = Dataset.class)
    public static final class One extends OneRowDataset {
        @Activate
        public One(@Reference Documents documents) {
            super(ONE, new TriggersDataset(documents));
        }
    }

    @Activate
    public TriggersDataset(@Reference Documents documents) {
        this.documents = documents;
    }

    /** Empty for one of the scheduler's own. */
    public static Optional<Trigger> triggerIn(Table rows, int row) {
        return Optional.ofNullable(((Row) rows.source(row)).trigger);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The team's triggers with their latest firings, and the scheduler's own.";
    }

    /** So that it is read again at each poll. */
    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.SCHEDULER);
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "name state when does expected actual output"),
                Preset.of("Definition", "name kept-by on match event offset does"),
                Preset.of("Last firing", "name result subject actual output"),
                Preset.of("Limits", "name per-hour touch comment"));
    }

    @Override
    public Optional<Subject> subjectOf(Table row) {
        return OneRowDataset.subject(ONE, this, row);
    }

    @Override
    public Table read(Request request) {
        Cluster cluster = request.onlyCluster();
        cluster.upstream().catchUp();
        TriggerBook book = new TriggerBook(documents, cluster);
        Journal journal = Journal.of(documents, cluster).read();
        Settings<Unattended> switches = book.switches();
        List<Row> rows = new ArrayList<>(book.all().stream()
                .map(trigger -> row(
                        trigger,
                        journal,
                        Unattended.whyNot(trigger, switches)
                                .or(() -> book.consent().whyNotAsShown(trigger))))
                .toList());
        List<Notice> notices = new ArrayList<>(cluster.notices());
        if (!rows.isEmpty() && journal.looked().plus(UNWATCHED).isBefore(Instant.now())) {
            notices.add(new Notice(
                    Notice.Kind.PARTIAL,
                    "Only the agent fires triggers, and none has looked at these "
                            + (journal.looked().equals(Instant.EPOCH)
                                    ? "yet."
                                    : "since " + Unit.TIME.format(journal.looked(), request.zone()) + ".")));
        }
        try {
            String keeper = cluster.driver().map(Driver::title).orElse("");
            cluster.session()
                    .triggers()
                    .forEach(own -> rows.add(new Row(
                            null,
                            keeper + " " + own.id(),
                            keeper,
                            Firing.State.ARMED,
                            own.on(),
                            own.subject(),
                            own.event(),
                            own.offsetSeconds(),
                            "run " + own.program() + " for " + own.user()
                                    + (own.permanent() ? ", each time" : ", once"),
                            new Latest(null, null, null))));
        } catch (Fault fault) {
            notices.add(
                    new Notice(Notice.Kind.PARTIAL, "The scheduler's own triggers are missing. " + fault.sentence()));
        }
        return Table.of(FIELDS, rows).noting(notices);
    }

    private static Row row(Trigger trigger, Journal journal, Optional<String> blocked) {
        Memory memory = journal.memory(trigger);
        List<Firing> firings = journal.firingsOf(trigger.name());
        Firing last = firings.isEmpty() ? null : firings.getLast();
        Optional<Instant> next = memory.next(trigger);

        Firing.State state = trigger.disabled()
                ? Firing.State.DISABLED
                : blocked.isPresent()
                        ? Firing.State.BLOCKED
                        : memory.trouble() != null
                                ? Firing.State.FAILED
                                : last != null
                                                && last.state() != Firing.State.DONE
                                                && last.state() != Firing.State.BLOCKED
                                        ? last.state()
                                        : next.isPresent() ? Firing.State.WAITING : Firing.State.ARMED;
        return new Row(
                trigger,
                trigger.name(),
                "Batchdeck",
                state,
                trigger.text(TriggerSetting.ON),
                trigger.text(TriggerSetting.MATCH),
                trigger.text(TriggerSetting.EVENT),
                trigger.offset().toSeconds(),
                trigger.what(),
                new Latest(
                        next.orElse(last == null ? null : last.expected()),
                        last,
                        blocked.or(() -> Optional.ofNullable(memory.trouble()))
                                .orElse(last == null ? null : last.output())));
    }
}
