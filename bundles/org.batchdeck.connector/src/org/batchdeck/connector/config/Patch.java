package org.batchdeck.connector.config;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.connector.text.Words;

/**
 * Edits as a unified diff, which {@link #COMMAND} applies.
 *
 * @param edits one for each file
 */
public record Patch(List<FileEdit> edits) {
    public static final String COMMAND = "patch -d / -p1";

    /** @param edits in order; a later edit of a file builds on the earlier one */
    public static Patch of(List<FileEdit> edits) {
        Map<String, FileEdit> byPath = new LinkedHashMap<>();
        edits.forEach(
                edit -> byPath.merge(edit.path(), edit, (first, later) -> new FileEdit(first.before(), later.after())));
        return new Patch(byPath.values().stream()
                .filter(edit -> !edit.before().equals(edit.after()))
                .toList());
    }

    public boolean isEmpty() {
        return edits.isEmpty();
    }

    public String text() {
        return edits.stream().map(Patch::diff).collect(Collectors.joining());
    }

    /** To be shown: with control characters made visible. */
    public List<String> lines() {
        return Words.lines(text().replace("\r\n", "\n")).lines().toList();
    }

    /** Each file's part is in that file's own encoding, or else it would not apply. */
    public void save(Path file) {
        WholeFile.write(file, out -> {
            for (FileEdit edit : edits) {
                out.write(diff(edit).getBytes(edit.before().charset()));
            }
        });
    }

    private static String diff(FileEdit edit) {
        // Without a tab after it, patch ends a name at its first space.
        String name = edit.path() + (edit.path().contains(" ") ? "\t\n" : "\n");
        return "--- a" + name + "+++ b" + name
                + new Hunks(edit.before().lines(), edit.after().lines()).text();
    }
}
