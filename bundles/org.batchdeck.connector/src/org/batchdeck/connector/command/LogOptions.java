package org.batchdeck.connector.command;

import java.nio.file.Path;
import java.util.List;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.history.ImportOrder;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read logs, for a command to mix in. */
public final class LogOptions {
    @Option(
            names = "--input-format",
            paramLabel = "FORMAT",
            description = "sacct, slurm-json, gridengine, pbs, lsb.acct or swf; by default it is recognized.")
    private @Nullable String format;

    @Option(
            names = "--columns",
            paramLabel = "LIST",
            description = "The fields of a file with no header, as given to sacct --format.")
    private String columns = "";

    @Option(names = "--encoding", paramLabel = "NAME", description = "By default UTF-8.")
    private String encoding = "UTF-8";

    public ImportOrder order(String cluster, List<Path> files, Invocation invocation) {
        return new ImportOrder(
                cluster,
                files,
                format,
                ImportOrder.encoding(encoding),
                new LogFormat.Options(invocation.givenZone().orElse(null), Words.items(columns)),
                invocation.dryRun());
    }
}
