package org.batchdeck.connector.slurm.internal.sacct;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognizes a header line, and with it the separator. */
final class Headers {
    /** Longest first: a line that {@code |#} separates can also be cut at {@code |}. */
    static final List<String> USUAL_SEPARATORS = List.of("|#", "|", ";", ",", "\t");

    private static final Pattern AFTER_FIRST_NAME = Pattern.compile("^[\"# ]*[A-Za-z]+\"? *([^\\p{Alnum}\" ]+)");
    private static final Pattern JOB_OR_STATE = Pattern.compile("(?i)job.?id|state|user|elapsed");
    private static final int LONGEST = 8192;

    private Headers() {}

    /** The layout that this line announces, if most of its cells are names of sacct's fields. */
    static Optional<Layout> parse(String line) {
        if (line.length() > LONGEST || !JOB_OR_STATE.matcher(line).find()) {
            return Optional.empty();
        }
        Matcher first = AFTER_FIRST_NAME.matcher(line);
        Layout best = null;
        long mostKnown = 1;
        for (String separator : Stream.concat(
                        first.find() ? Stream.of(first.group(1)) : Stream.empty(), USUAL_SEPARATORS.stream())
                .toList()) {
            Cells cells = Cells.quoted(line, separator, 1, true);
            long known = known(cells.stream());
            if (known > mostKnown
                    && 2 * known
                            > cells.stream().filter(name -> !name.isEmpty()).count()) {
                mostKnown = known;
                best = new Layout(cells.stream().map(SacctField::inHeader).toList(), separator, line.contains("\""));
            }
        }
        return Optional.ofNullable(best);
    }

    /** Whether these lines open sacct's table for the eye: names, then a row of dashes under each. */
    static boolean isFixedWidth(String line, String next) {
        return !next.isBlank()
                && next.chars().allMatch(c -> c == '-' || c == ' ')
                && known(Arrays.stream(line.split("\\s+"))) > 1;
    }

    private static long known(Stream<String> names) {
        return names.filter(name -> SacctField.find(name).isPresent()).count();
    }
}
