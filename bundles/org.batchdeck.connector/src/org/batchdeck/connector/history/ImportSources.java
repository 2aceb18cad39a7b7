package org.batchdeck.connector.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.NaturalOrder;

/** Finds the files of an import. */
final class ImportSources {
    private ImportSources() {}

    /** A folder's files at any depth, in natural order. What is passed over goes to {@code skip}, with the reason. */
    static List<Path> within(Path folder, BiConsumer<Path, String> skip) {
        List<Path> files = new ArrayList<>();
        collect(folder, new HashSet<>(), files, skip);
        return files;
    }

    private static void collect(Path folder, Set<Path> seen, List<Path> files, BiConsumer<Path, String> skip) {
        List<Path> entries;
        try (Stream<Path> listed = Files.list(folder)) {
            if (!seen.add(folder.toRealPath())) {
                skip.accept(folder, "it leads to a folder that has been read");
                return;
            }
            entries = listed.sorted(Comparator.comparing(Path::toString, NaturalOrder::compare))
                    .toList();
        } catch (IOException e) {
            throw Fault.badInput(folder + " cannot be read", e);
        }
        for (Path entry : entries) {
            if (String.valueOf(entry.getFileName()).startsWith(".")) {
                skip.accept(entry, "it is hidden");
            } else if (Files.isDirectory(entry)) {
                collect(entry, seen, files, skip);
            } else if (Files.isRegularFile(entry)) {
                files.add(entry);
            } else {
                skip.accept(entry, "it is no ordinary file");
            }
        }
    }
}
