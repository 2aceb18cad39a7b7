package org.batchdeck.connector.slurm.internal.live;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.text.Words;

/**
 * The fields of each node, as scontrol names them. Unlike sinfo it has them all, lists nodes that are in no partition, and
 * stays fast on a large cluster. It escapes nothing, but prints the administrators' free text last.
 */
final class NodeRecords {
    static final String NAME = "NodeName";
    static final String REASON = "Reason";
    static final String REASON_USER = "ReasonUser";
    static final String REASON_TIME = "ReasonTime";

    private static final String NEXT_LINE = "\n   ";
    private static final String MORE_REASON = NEXT_LINE + "       ";
    private static final Pattern OPENING = Pattern.compile("NodeName=\\S+ [^\\n]*(?:\\n   )?CPUAlloc=\\d+ ");
    private static final Pattern STAMP = Pattern.compile("(?s)(.*) \\[([^\\[\\]]+)@([^@\\[\\]]+)] ?");
    private static final List<String> PROSE = List.of(REASON, "Comment", "Extra");

    /** What newer releases print after the free text. */
    private static final Pattern CLOSING = Pattern.compile(
            "(?:\\n   (?:InstanceId|InstanceType|ReservationName|TLSCertTokenSet|Topology|Parameters)=[^\\n]*){1,6}\\z");

    private NodeRecords() {}

    static <T> List<T> read(Commands commands, Function<Map<String, String>, T> maker) {
        Map<String, T> nodes = new LinkedHashMap<>();
        Set<String> repeated = new HashSet<>();
        for (String record : records(commands, List.of())) {
            Map<String, String> fields = fields(record);
            String name = fields.getOrDefault(NAME, "");
            if (nodes.put(name, maker.apply(fields)) != null) {
                repeated.add(name);
            }
        }
        // Someone has pasted a node's record into a comment. Asked for alone, the real one comes first.
        for (String name : repeated) {
            records(commands, List.of(name)).stream()
                    .limit(1)
                    .forEach(record -> nodes.put(name, maker.apply(fields(record))));
        }
        return List.copyOf(nodes.values());
    }

    private static List<String> records(Commands commands, List<String> names) {
        List<String> arguments =
                new ArrayList<>(List.of("scontrol", "--all", "--future", "--details", "--local", "show", "node"));
        arguments.addAll(names);
        return commands.transport().read(Commands.call(Commands.LONG, arguments), output -> {
            StringWriter text = new StringWriter();
            output.transferTo(text);
            return split(text.toString());
        });
    }

    private static List<String> split(String text) throws IOException {
        List<Integer> starts = new ArrayList<>();
        Matcher opening = OPENING.matcher(text);
        for (int at = text.indexOf(NAME); at >= 0; at = text.indexOf(NAME, at + 1)) {
            if ((at == 0 || text.charAt(at - 1) == '\n')
                    && opening.region(at, text.length()).lookingAt()) {
                starts.add(at);
            }
        }
        if (starts.isEmpty() && !text.isBlank() && !text.contains("No nodes in the system")) {
            throw new IOException(Words.quote(text.strip()) + " is not a list of nodes");
        }
        starts.add(text.length());
        List<String> records = new ArrayList<>();
        for (int index = 1; index < starts.size(); index++) {
            int end = starts.get(index);
            records.add(text.substring(starts.get(index - 1), text.startsWith("\n\n", end - 2) ? end - 2 : end));
        }
        return records;
    }

    private static Map<String, String> fields(String record) {
        int prose = PROSE.stream()
                .mapToInt(key -> record.indexOf(NEXT_LINE + key + "="))
                .filter(at -> at >= 0)
                .min()
                .orElse(record.length());
        Map<String, String> fields = Facts.plain(record.substring(0, prose));
        String rest = record.substring(prose);
        Matcher closing = CLOSING.matcher(rest);
        if (closing.find()) {
            Facts.plain(closing.group()).forEach(fields::putIfAbsent);
            rest = rest.substring(0, closing.start());
        }
        fields.values().removeIf(value -> value.equalsIgnoreCase("N/A"));
        for (String key : PROSE.reversed()) {
            String label = NEXT_LINE + key + "=";
            int at = rest.indexOf(label);
            if (at >= 0) {
                fields.put(key, rest.substring(at + label.length()));
                rest = rest.substring(0, at);
            }
        }
        unstamp(fields);
        return fields;
    }

    /** Who gave the reason, and when, follows its first line. */
    private static void unstamp(Map<String, String> fields) {
        String reason = fields.get(REASON);
        if (reason == null) {
            return;
        }
        String[] lines = reason.split(MORE_REASON, -1);
        Matcher stamp = STAMP.matcher(lines[0]);
        if (stamp.matches()) {
            lines[0] = stamp.group(1);
            fields.put(REASON_USER, stamp.group(2));
            fields.put(REASON_TIME, stamp.group(3));
        }
        fields.put(REASON, String.join("\n", lines));
    }
}
