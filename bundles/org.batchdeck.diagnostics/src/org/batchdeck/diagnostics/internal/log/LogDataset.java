package org.batchdeck.diagnostics.internal.log;

import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.diagnosis.LogEntry;
import org.batchdeck.connector.diagnosis.LogFiles;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code log}. */
@Component(service = Dataset.class)
public final class LogDataset implements Dataset {
    public static final String ID = "log";

    private final Home home;

    private record Row(int number, LogEntry entry) {}

    @Activate
    public LogDataset(@Reference Home home) {
        this.home = home;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "What Batchdeck has logged in this home, for any cluster, the latest first.";
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "time level message"), Preset.of("Origin", "time level process source message"));
    }

    @Override
    public Table read(Request request) {
        List<LogEntry> entries = LogFiles.read(home);
        List<Field<Row>> fields = List.of(
                Field.<Row>of("number", "Entry", Unit.COUNT, Row::number).notAdditive(),
                Field.of("time", "Time", Unit.TIME, row -> row.entry.time()),
                Field.of("level", "Level", Unit.STATE, row -> row.entry.level()),
                Field.of("process", "Process", Unit.TEXT, row -> Long.toString(row.entry.process())),
                Field.of("source", "Source", Unit.TEXT, row -> row.entry.source()),
                Field.of("message", "Message", Unit.TEXT, row -> row.entry.message()),
                Field.of(
                        "details",
                        "Details",
                        Unit.TEXT,
                        row -> row.entry.details().isEmpty() ? null : String.join("\n", row.entry.details())));
        return Table.of(
                fields,
                IntStream.range(0, entries.size())
                        .mapToObj(at -> new Row(at + 1, entries.get(at)))
                        .filter(row -> request.period().holds(row.entry.time()))
                        .toList()
                        .reversed());
    }
}
