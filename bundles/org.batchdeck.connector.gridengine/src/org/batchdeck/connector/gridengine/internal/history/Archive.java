package org.batchdeck.connector.gridengine.internal.history;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.batchdeck.connector.driver.Session.Collected;
import org.batchdeck.connector.gridengine.internal.live.Demands;
import org.batchdeck.connector.model.Attempt;

/** Finds a stretch of time in the accounting file and those that were rotated away. Each file is judged by itself. */
final class Archive {
    /** 16 MiB, or some 60,000 records. */
    static final int SLICE_BLOCKS = 256;

    /** A file server has a clock of its own. */
    private static final Duration SKEW = Duration.ofHours(1);

    private static final Duration REMEMBERED = Duration.ofDays(2);

    private final int sliceBlocks;
    private final Damage damage = new Damage();

    /** How long each file was at each collection. Unlike a search by time, that misses no run of late records. */
    private final Map<String, NavigableMap<Instant, Long>> sizes = new HashMap<>();

    private final Map<AccountingFile, Instant> beginnings = new HashMap<>();

    Archive(int sliceBlocks) {
        this.sliceBlocks = sliceBlocks;
    }

    Damage damage() {
        return damage;
    }

    /** Gives at least all that was written since a moment, and the last records however old they are. */
    void since(Instant since, Cell.Contents contents, Demands demands, Consumer<Attempt> sink) {
        Instant lastWrite = contents.files().stream()
                .map(AccountingFile::changed)
                .max(Comparator.naturalOrder())
                .orElse(since);
        sizes.keySet()
                .retainAll(contents.files().stream().map(AccountingFile::inode).toList());
        for (AccountingFile file : contents.files()) {
            if (file.compressed()
                    ? !file.changed().isBefore(since)
                    : reaches(file, Collections.min(List.of(since, lastWrite)))) {
                new Excerpt(file, demands, sink, damage).read(resume(file, since, contents.now()), file.blocks());
            }
        }
    }

    Collected before(Instant until, Cell.Contents contents, Demands demands, Consumer<Attempt> sink) {
        Instant from = sliceStart(until, contents);
        boolean more = false;
        for (AccountingFile file : contents.files()) {
            Instant begins = begins(file);
            more |= begins.isBefore(from);
            if (begins.isBefore(until) && (!begins.isBefore(from) || (!file.compressed() && reaches(file, from)))) {
                // The later slice began in that block, and dropped the line that lies across its start.
                new Excerpt(file, demands, sink, damage).read(file.blockBefore(from), file.blockBefore(until) + 1);
            }
        }
        return new Collected(from, until, null, more);
    }

    /** Where a slice that ends at a moment should start; the same moment if nothing is earlier. */
    Instant sliceStart(Instant until, Cell.Contents contents) {
        beginnings.keySet().retainAll(new HashSet<>(contents.files()));
        List<AccountingFile> earlier = contents.files().stream()
                .filter(file -> begins(file).isBefore(until))
                .toList();
        Instant from = earlier.stream()
                .map(this::begins)
                .max(Comparator.naturalOrder())
                .orElse(until);
        for (AccountingFile file : earlier) {
            long block = reaches(file, from) ? file.blockBefore(until) - sliceBlocks : 0;
            if (block > 0) {
                from = file.latestEnd(block)
                        .filter(until::isAfter)
                        .filter(from::isBefore)
                        .orElse(from);
            }
        }
        return from;
    }

    private long resume(AccountingFile file, Instant since, Instant now) {
        if (file.compressed()) {
            return 0;
        }
        NavigableMap<Instant, Long> known = sizes.computeIfAbsent(file.inode(), inode -> new TreeMap<>());
        if (!known.isEmpty() && known.lastEntry().getValue() > file.size()) {
            known.clear();
        }
        known.putIfAbsent(now, file.size());
        known.headMap(now.minus(REMEMBERED)).clear();
        Map.Entry<Instant, Long> then = known.lowerEntry(since);
        long block =
                Math.max(0, Objects.requireNonNullElse(then, known.firstEntry()).getValue() / AccountingFile.BLOCK - 1);
        return then != null ? block : Math.min(block, file.blockBefore(since));
    }

    private Instant begins(AccountingFile file) {
        return beginnings.computeIfAbsent(file, AccountingFile::begins);
    }

    private static boolean reaches(AccountingFile file, Instant moment) {
        return !file.changed().plus(SKEW).isBefore(moment);
    }
}
