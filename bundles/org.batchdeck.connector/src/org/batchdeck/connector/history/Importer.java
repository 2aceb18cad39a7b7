package org.batchdeck.connector.history;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.internal.cockpit.JobArchive;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Reads accounting logs into the store. All files of one import are committed together, or none is. */
@Component(service = Importer.class)
public final class Importer {
    private static final int BUFFER = 1 << 16;
    private static final String PIPED = "Standard input";

    private final Clusters clusters;
    private final Store store;
    private final List<LogFormat> formats;

    /** Follows an import, on its thread. Throwing from here cancels it. */
    public interface Listener {
        /** A sentence that names the file, the line and the cause. */
        void rejected(String sentence);

        /** Called now and then with the number of records read so far. */
        default void progress(long records) {}

        /** Called once everything is read: the last moment to cancel. */
        default void committing() {}

        /** Called when a log tells the size of its machine. */
        default void machine(Resources installed) {}
    }

    /** What there is to say of logs that were only read. */
    public record Scan(long notEnded, long rejected, List<String> notes) {}

    @Activate
    public Importer(
            @Reference Clusters clusters,
            @Reference Store store,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<LogFormat> formats) {
        this.clusters = clusters;
        this.store = store;
        this.formats =
                formats.stream().sorted(Comparator.comparing(LogFormat::id)).toList();
    }

    /** Imports the files, creating the cluster if it is new. */
    public ImportSummary run(ImportOrder order, Listener listener) {
        Optional<Cluster> existing = clusters.find(order.cluster());
        if (order.cluster().equalsIgnoreCase(Clusters.DEMO)) {
            throw Fault.badInput("Nothing can be imported into the demo cluster; name another.");
        }
        Profile profile = existing.map(Cluster::profile).orElseGet(() -> new Profile(order.cluster(), null, null));
        List<String> names = order.files().stream()
                .map(file -> file.equals(ImportOrder.STANDARD_INPUT)
                        ? PIPED
                        : file.toAbsolutePath().normalize().toString())
                .toList();
        try (Store.Batch batch = store.begin(profile.name())) {
            ImportTally tally = new ImportTally(batch::add, batch::addSample, listener);
            readAll(order, tally);
            if (order.trial()) {
                return tally.summary(profile.name(), batch.previewImport(names));
            }
            if (tally.attempts() == 0 && tally.rejections() > 0) {
                throw Fault.badInput("No record could be imported, so nothing has changed.");
            }
            listener.committing();
            Import kept = tally.attempts() == 0 ? batch.previewImport(names) : batch.commitImport(names);
            if (clusters.find(profile.name()).isEmpty()) {
                clusters.add(profile);
            }
            return tally.summary(profile.name(), kept);
        }
    }

    /** Reads the files as an import would, and stores nothing: the order's cluster does not matter. */
    public Scan scan(ImportOrder order, Consumer<Attempt> taker, Listener listener) {
        ImportTally tally = new ImportTally(taker, null, listener);
        readAll(order, tally);
        return new Scan(tally.notEnded(), tally.rejections(), tally.notes());
    }

    private void readAll(ImportOrder order, ImportTally tally) {
        for (Path file : order.files()) {
            if (!file.equals(ImportOrder.STANDARD_INPUT) && Files.isDirectory(file)) {
                readFolder(file, order, tally);
            } else if (file.equals(ImportOrder.STANDARD_INPUT) || !readArchive(file, null, order, tally)) {
                read(file, false, order, tally);
            }
        }
    }

    private void readFolder(Path folder, ImportOrder order, ImportTally tally) {
        List<Path> files = ImportSources.within(folder, tally::passedOver);
        boolean archive = readArchive(folder, files, order, tally);
        int logs = 0;
        for (Path file : files) {
            logs += !(archive && JobArchive.owns(file)) && read(file, true, order, tally) ? 1 : 0;
        }
        if (logs == 0 && !archive) {
            throw Fault.badInput(
                    folder + " cannot be imported: every file in it is empty, hidden or " + unknown(order));
        }
    }

    /**
     * @param files those in the path, if it is a folder
     * @return whether it was a job archive
     */
    private static boolean readArchive(Path path, @Nullable List<Path> files, ImportOrder order, ImportTally tally) {
        if (order.format() != null && !JobArchive.ID.equalsIgnoreCase(order.format())) {
            return false;
        }
        try {
            Optional<JobArchive> archive = files == null ? JobArchive.inFile(path) : JobArchive.inFolder(path, files);
            if (archive.isPresent()) {
                archive.get().read(tally);
            } else if (order.format() != null) {
                throw Fault.badInput("it is not a ClusterCockpit job archive.");
            }
            return archive.isPresent();
        } catch (IOException e) {
            throw Fault.badInput(path + " cannot be read", e);
        } catch (Fault fault) {
            throw fault.isBadInput() ? Fault.badInput(path + " cannot be imported", fault) : fault;
        }
    }

    /**
     * @param found whether it only lies in a folder that was named, and so need not be a log
     * @return whether it was one
     */
    private boolean read(Path file, boolean found, ImportOrder order, ImportTally tally) {
        boolean piped = file.equals(ImportOrder.STANDARD_INPUT);
        String name = piped ? PIPED : file.toString();
        List<LogFormat> candidates = candidates(order);
        tally.reading(name);
        try (InputStream source = piped ? CloseShieldInputStream.wrap(System.in) : Files.newInputStream(file);
                ImportStream bytes = new ImportStream(source);
                BufferedReader log = new BufferedReader(
                        new InputStreamReader(
                                BOMInputStream.builder().setInputStream(bytes).get(), order.encoding()),
                        BUFFER)) {
            String head = head(log);
            Optional<LogFormat> format = candidates.stream()
                    .filter(it -> (order.format() != null && !found)
                            || (!head.isBlank() && it.recognizes(head, order.options())))
                    .findFirst();
            if (format.isPresent()) {
                format.get().read(log, order.options(), tally);
            } else if (found) {
                tally.passedOver(
                        file,
                        head.isBlank()
                                ? "it is empty"
                                : "it is not in " + Objects.requireNonNullElse(order.format(), "a known") + " format");
            } else {
                throw Fault.badInput(head.isBlank() ? "it is empty." : "it is " + unknown(order));
            }
            if (bytes.brokenOff()) {
                tally.brokenOff();
            }
            return format.isPresent();
        } catch (IOException e) {
            throw Fault.badInput(name + " cannot be read", e);
        } catch (Fault fault) {
            throw fault.isBadInput() ? Fault.badInput(name + " cannot be imported", fault) : fault;
        }
    }

    private List<LogFormat> candidates(ImportOrder order) {
        String wanted = order.format();
        if (wanted == null) {
            return formats;
        }
        String id = Words.choose(
                "input format",
                wanted,
                Stream.concat(formats.stream().map(LogFormat::id), Stream.of(JobArchive.ID))
                        .toList(),
                same -> same);
        return formats.stream().filter(format -> format.id().equals(id)).toList();
    }

    private String unknown(ImportOrder order) {
        if (candidates(order).isEmpty()) {
            return "not a folder or a file of a ClusterCockpit job archive.";
        }
        return "in no known format ("
                + candidates(order).stream().map(LogFormat::id).collect(Collectors.joining(", "))
                + "); name its columns if it has no header, or its encoding if that is not UTF-8.";
    }

    private static String head(BufferedReader log) throws IOException {
        char[] buffer = new char[BUFFER];
        log.mark(BUFFER + 1);
        String head = new String(buffer, 0, IOUtils.read(log, buffer));
        log.reset();
        return head;
    }
}
