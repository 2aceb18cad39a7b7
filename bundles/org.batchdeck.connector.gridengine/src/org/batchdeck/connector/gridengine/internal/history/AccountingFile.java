package org.batchdeck.connector.gridengine.internal.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.accounting.Accounting;
import org.batchdeck.connector.gridengine.internal.live.Demands;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Transport;

/**
 * An accounting file as it was listed, read in blocks. Its lines are in the order in which the qmaster heard of them,
 * which is nearly that of their ends. A compressed one can only be read whole.
 */
record AccountingFile(Transport transport, String path, String inode, long size, Instant changed) {
    static final int BLOCK = 1 << 16;

    private static final Map<String, String> UNPACKERS =
            Map.of("gz", "gzip", "bz2", "bzip2", "xz", "xz", "zst", "zstd");
    private static final Duration LIMIT = Duration.ofHours(1);
    private static final int MOST_NUMBERS = 5_000;
    private static final String BLOCKS = "dd bs=" + BLOCK + " skip=\"$2\" count=\"$3\" <\"$1\"";

    boolean compressed() {
        return UNPACKERS.containsKey(ending());
    }

    long blocks() {
        return Math.ceilDiv(size, BLOCK);
    }

    /** The earliest end in the first block; where that has none, when the file was last written. */
    Instant begins() {
        return ends(0).min(Comparator.naturalOrder()).orElse(changed);
    }

    /**
     * The last block that is older than a moment. A later moment never gives an earlier block, even where the lines are
     * out of order, so slices that are cut here leave no gap.
     */
    long blockBefore(Instant moment) {
        long whole = size / BLOCK;
        if (compressed() || !begins().isBefore(moment)) {
            return 0;
        }
        long block = 0;
        for (long step = Long.highestOneBit(whole); step > 0; step /= 2) {
            if (block + step < whole
                    && latestEnd(block + step).filter(moment::isAfter).isPresent()) {
                block += step;
            }
        }
        return block;
    }

    Optional<Instant> latestEnd(long block) {
        return ends(block).max(Comparator.naturalOrder());
    }

    private Stream<Instant> ends(long block) {
        List<Instant> ends = new ArrayList<>();
        Accounting accounting = new Accounting(new Demands());
        Consumer<String> note = line -> {
            try {
                Optional.ofNullable(accounting.attempt(line))
                        .map(attempt -> attempt.times().end())
                        .ifPresent(ends::add);
            } catch (BadValue e) {
                // The block's other lines tell its time.
            }
        };
        if (compressed()) {
            run(false, note, "\"$2\" -dc <\"$1\" | head -c " + BLOCK, path, UNPACKERS.getOrDefault(ending(), ""));
        } else {
            lines(block, block + 1, note);
        }
        return ends.stream();
    }

    /** The records that lie wholly between the starts of two blocks. */
    void lines(long from, long to, Consumer<String> consumer) {
        if (compressed()) {
            run(false, consumer, "\"$2\" -dc <\"$1\"", path, UNPACKERS.getOrDefault(ending(), ""));
        } else if (from < to) {
            run(from > 0, consumer, BLOCKS, path, Long.toString(from), Long.toString(to - from));
        }
    }

    /** Likewise, but sparing the link the lines of other jobs than these. */
    void linesOf(Set<String> numbers, long from, long to, Consumer<String> consumer) {
        if (numbers.size() > MOST_NUMBERS) {
            lines(from, to, consumer);
            return;
        }
        // The closing line ends the one that is cut off, so that awk can hold it back.
        String script = "{ " + BLOCKS + "; echo .; } | LC_ALL=C awk -F: -v numbers=\"$4\" '" + """
                BEGIN { count = split(numbers, list, ","); for (i = 1; i <= count; i++) wanted[list[i]] = 1 }
                held != "" { print held }
                { held = (NR == 1 || $6 in wanted || /^[{]/) ? $0 " " : "" }'
                """;
        run(from > 0, consumer, script, path, Long.toString(from), Long.toString(to - from), String.join(",", numbers));
    }

    private void run(boolean startsMidLine, Consumer<String> consumer, String script, String... arguments) {
        AtomicBoolean cut = new AtomicBoolean(startsMidLine);
        Call call = new Call(ClusterFiles.script(script, arguments).arguments(), Map.of(), List.of(), LIMIT);
        try {
            Handover.wholeLines(transport, call, line -> {
                if (!cut.getAndSet(false) && !line.isBlank() && !line.startsWith("#")) {
                    consumer.accept(line.strip());
                }
            });
        } catch (Fault e) {
            throw Fault.failed(Words.oneLine(path) + " cannot be collected", e);
        }
    }

    private String ending() {
        return path.substring(path.lastIndexOf('.') + 1);
    }
}
