package org.batchdeck.connector.history;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * What to import, and where to.
 *
 * @param files logs, folders of logs, or {@link #STANDARD_INPUT}
 * @param format a {@link LogFormat}'s id; null to recognize each file's
 * @param trial true to read and count everything, but keep nothing
 */
public record ImportOrder(
        String cluster,
        List<Path> files,
        @Nullable String format,
        Charset encoding,
        LogFormat.Options options,
        boolean trial) {
    public static final Path STANDARD_INPUT = Path.of("-");

    /** Where an import goes when it names no cluster: the one in use, but never the demo. */
    public static String clusterFor(Cluster inUse) {
        return inUse.can(Capability.DEMO) ? "imported" : inUse.name();
    }

    public static Charset encoding(String name) {
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw Fault.badInput(Words.quote(name) + " is not an encoding, such as UTF-8, UTF-16 or windows-1252.");
        }
    }
}
