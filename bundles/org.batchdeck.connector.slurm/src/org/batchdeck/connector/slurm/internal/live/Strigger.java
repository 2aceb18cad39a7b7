package org.batchdeck.connector.slurm.internal.live;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.model.OwnTrigger;

/** Reads {@code strigger --get}, whose columns are padded with spaces and whose flags may be blank. */
final class Strigger {
    private static final Pattern ROW =
            Pattern.compile("\\s*(\\d+) +(\\S+) +(\\S+) +(\\S+) +(-?\\d{1,9}) +(\\S+) +(PERM +)?(.*)");

    private Strigger() {}

    static List<OwnTrigger> read(Commands commands) {
        return parse(commands.text("strigger", "--get"));
    }

    static List<OwnTrigger> parse(String text) {
        return text.lines()
                .map(ROW::matcher)
                .filter(Matcher::matches)
                .map(row -> new OwnTrigger(
                        row.group(1),
                        row.group(2),
                        row.group(3).equals("*") ? "" : row.group(3),
                        row.group(4),
                        Long.parseLong(row.group(5)),
                        row.group(6),
                        row.group(7) != null,
                        row.group(8)))
                .toList();
    }
}
