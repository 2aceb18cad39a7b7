package org.batchdeck.diagnostics.internal.support;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.diagnosis.Check;
import org.batchdeck.connector.diagnosis.Redaction;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;
import org.jspecify.annotations.Nullable;

/** What some checks gave, with the secrets removed. */
public record SupportBundle(String cluster, Instant time, List<Item> items) {
    private static final String CONTENTS = "contents.txt";

    /**
     * @param text null when the check could not run
     * @param removed how many secrets were taken out of it
     */
    public record Item(Check check, @Nullable String text, boolean failed, String remark, int removed) {
        @Nullable
        String file() {
            return text == null ? null : check.id() + ".txt";
        }
    }

    /** A check that fails is listed with its reason, and the rest go on. */
    public static SupportBundle gather(Cluster cluster, List<Check> checks, Consumer<Check> starting) {
        if (checks.isEmpty()) {
            throw Fault.badInput("Pick at least one check.");
        }
        Transport machine = cluster.machine().orElseGet(() -> new Transport() {
            @Override
            public <T> T read(Call call, Parser<T> parser) {
                throw Fault.failed("This cluster has no machine to run commands on.");
            }
        });
        List<Item> items = new ArrayList<>();
        for (Check check : checks) {
            starting.accept(check);
            items.add(run(check, machine));
        }
        return new SupportBundle(cluster.name(), Instant.now().truncatedTo(ChronoUnit.SECONDS), items);
    }

    private static Item run(Check check, Transport machine) {
        try {
            Output output = check.reader().apply(machine);
            String text = output.out() + (output.errors().isBlank() ? "" : "\n--- Messages ---\n" + output.errors());
            String clean = Redaction.of(text);
            String remark = output.status() != 0
                    ? "Exit status " + output.status() + "."
                    : output.out().length() == Output.KEPT ? "Only its start is kept." : "";
            return new Item(check, clean, output.status() != 0, remark, Math.max(0, marks(clean) - marks(text)));
        } catch (RuntimeException e) {
            return new Item(check, null, true, Redaction.of(Fault.of(e).sentence()), 0);
        }
    }

    private static int marks(String text) {
        return (text.length() - text.replace(Redaction.MARK, "").length()) / Redaction.MARK.length();
    }

    public Table contents() {
        List<Field<Item>> fields = List.of(
                Field.of("check", "Check", Unit.TEXT, item -> item.check.id()),
                Field.of("file", "File", Unit.TEXT, Item::file),
                Field.of("result", "Result", Unit.TEXT, item -> item.failed ? "failed" : "done"),
                Field.of(
                        "size",
                        "Size",
                        Unit.BYTES,
                        item -> item.text == null
                                ? null
                                : Long.valueOf(item.text.getBytes(StandardCharsets.UTF_8).length)),
                Field.of("secrets-removed", "Secrets removed", Unit.COUNT, Item::removed),
                Field.of("source", "Source", Unit.TEXT, item -> item.check.source()),
                Field.of("remark", "Remark", Unit.TEXT, Item::remark));
        return Table.of(fields, items);
    }

    /** What to tell the one who made it. */
    public String summary(Path file) {
        return "Wrote " + file + " with " + Words.count(items.size(), "check") + ", of which "
                + items.stream().filter(Item::failed).count() + " failed; "
                + Words.count(items.stream().mapToInt(Item::removed).sum(), "secret")
                + " removed. The names of users, hosts and jobs are still in it.";
    }

    public void write(Path file) {
        WholeFile.write(file, out -> {
            try (ZipOutputStream zip = new ZipOutputStream(out)) {
                put(
                        zip,
                        CONTENTS,
                        "Support bundle of " + cluster + ", made at " + time
                                + ".\nEach secret that was found now reads " + Redaction.MARK + ".\n\n"
                                + TableFormat.TABLE.text(contents(), ZoneOffset.UTC));
                for (Item item : items) {
                    if (item.file() instanceof String name) {
                        put(zip, name, String.valueOf(item.text));
                    }
                }
            }
        });
    }

    private static void put(ZipOutputStream zip, String name, String text) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(text.getBytes(StandardCharsets.UTF_8));
    }
}
