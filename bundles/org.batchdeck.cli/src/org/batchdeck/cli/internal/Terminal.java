package org.batchdeck.cli.internal;

import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.recording.Past;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** An invocation from a shell. */
final class Terminal implements Invocation {
    private final GlobalOptions options;
    private final Supplier<Clusters> clusters;
    private final Supplier<Past> past;
    private final Writer results;
    private final PrintWriter errors;
    private final TableFormat format;
    private final @Nullable ZoneId zone;

    Terminal(
            GlobalOptions options,
            Supplier<Clusters> clusters,
            Supplier<Past> past,
            Writer results,
            PrintWriter errors) {
        this.options = options;
        this.clusters = clusters;
        this.past = past;
        this.results = results;
        this.errors = errors;
        format = Words.choose("format", options.format, TableFormat.class);
        zone = options.zone == null ? null : Moments.zone(options.zone);
    }

    @Override
    public List<String> clusterNames() {
        return options.clusters;
    }

    @Override
    public List<Cluster> clusters() {
        List<Cluster> present = clusters.get().select(options.clusters);
        if (options.at == null) {
            return present;
        }
        Instant moment = Moments.past(options.at, ZonedDateTime.now(zone()).truncatedTo(ChronoUnit.SECONDS));
        return present.stream()
                .map(cluster -> past.get().at(cluster, moment, zone()))
                .toList();
    }

    @Override
    public Optional<ZoneId> givenZone() {
        return Optional.ofNullable(zone);
    }

    @Override
    public TableFormat format() {
        return format;
    }

    @Override
    public boolean dryRun() {
        return options.dryRun;
    }

    @Override
    public Optional<Path> patchFile() {
        return Optional.ofNullable(options.patch);
    }

    @Override
    public boolean yes() {
        return options.yes;
    }

    @Override
    public boolean interactive() {
        return System.console() != null;
    }

    @Override
    public boolean confirm(String question) {
        Console console = System.console();
        String answer = console == null ? null : console.readLine("%s [y/N] ", Words.oneLine(question));
        return answer != null && answer.strip().matches("(?i)y|yes");
    }

    @Override
    public void print(Table result) {
        result.notices().forEach(notice -> say(notice.sentence()));
        write(() -> format.write(result, zone(), results));
    }

    @Override
    public void print(String text) {
        write(() -> {
            results.write(interactive() ? Words.lines(text) : text);
            results.flush();
        });
    }

    private interface Writing {
        void run() throws IOException;
    }

    private static void write(Writing writing) {
        try {
            writing.run();
        } catch (IOException e) {
            // A reader such as "head" has seen all that it wants.
            if (!"Broken pipe".equals(e.getMessage())) {
                throw Fault.failed("The result cannot be written", e);
            }
        }
    }

    @Override
    public void say(String sentence) {
        errors.println(Words.oneLine(sentence));
    }
}
