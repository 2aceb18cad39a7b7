package org.batchdeck.connector.history;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Reads accounting logs into the store. All files of one import are committed together, or none is. */
@Component(service = Importer.class)
public final class Importer {
    private static final int BUFFER = 1 << 16;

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
    }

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
                .map(file -> file.toAbsolutePath().normalize().toString())
                .toList();
        try (Store.Batch batch = store.begin(profile.name())) {
            ImportTally tally = new ImportTally(batch, listener);
            for (Path file : order.files()) {
                tally.reading(file);
                read(file, order, tally);
            }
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

    private void read(Path file, ImportOrder order, LogFormat.Sink sink) {
        String wanted = order.format();
        LogFormat given = wanted == null ? null : Words.choose("input format", wanted, formats, LogFormat::id);
        try (InputStream bytes = Files.newInputStream(file);
                BufferedReader log = new BufferedReader(
                        new InputStreamReader(
                                BOMInputStream.builder()
                                        .setInputStream(unzipped(bytes))
                                        .get(),
                                order.encoding()),
                        BUFFER)) {
            (given != null ? given : recognize(log, order.options())).read(log, order.options(), sink);
        } catch (IOException e) {
            throw Fault.badInput(file + " cannot be read", e);
        } catch (Fault fault) {
            throw fault.isBadInput() ? Fault.badInput(file + " cannot be imported", fault) : fault;
        }
    }

    private LogFormat recognize(BufferedReader log, LogFormat.Options options) throws IOException {
        char[] buffer = new char[BUFFER];
        log.mark(BUFFER + 1);
        String head = new String(buffer, 0, IOUtils.read(log, buffer));
        log.reset();
        if (head.isBlank()) {
            throw Fault.badInput("it is empty.");
        }
        return formats.stream()
                .filter(format -> format.recognizes(head, options))
                .findFirst()
                .orElseThrow(() -> Fault.badInput("it is in no known format ("
                        + formats.stream().map(LogFormat::id).collect(Collectors.joining(", "))
                        + "); name its columns if it has no header, or its encoding if that is not UTF-8."));
    }

    private static InputStream unzipped(InputStream file) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(file, 2);
        byte[] magic = bytes.readNBytes(2);
        bytes.unread(magic);
        return Arrays.equals(magic, new byte[] {0x1f, (byte) 0x8b}) ? new GZIPInputStream(bytes, BUFFER) : bytes;
    }
}
