package org.batchdeck.connector.store.internal.engine;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where one database puts what does not fit in memory. DuckDB makes it when needed, and removes it on closing. */
final class SpillFolder {
    private static final Pattern NAME = Pattern.compile("spill-(\\d{1,18})-[0-9a-f-]{36}");

    /** A process id says nothing about another machine that shares the home, hence a wait as well. */
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    private final Path parent;
    private final String name = "spill-" + ProcessHandle.current().pid() + "-" + UUID.randomUUID();

    SpillFolder(Path parent) {
        this.parent = parent;
    }

    Path path() {
        return parent.resolve(name);
    }

    /** Removes what killed processes left. */
    void removeAbandoned() {
        long before = Instant.now().minus(ABANDONED_AFTER).toEpochMilli();
        for (File folder : children(parent.toFile())) {
            Matcher spill = NAME.matcher(folder.getName());
            if (spill.matches()
                    && ProcessHandle.of(Long.parseLong(spill.group(1))).isEmpty()) {
                List<File> files = children(folder);
                if (folder.lastModified() < before && files.stream().allMatch(file -> file.lastModified() < before)) {
                    files.forEach(File::delete);
                    folder.delete();
                }
            }
        }
    }

    private static List<File> children(File folder) {
        File[] files = folder.listFiles();
        return files == null ? List.of() : List.of(files);
    }
}
