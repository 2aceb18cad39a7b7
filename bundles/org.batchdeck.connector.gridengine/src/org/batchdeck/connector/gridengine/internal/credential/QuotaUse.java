package org.batchdeck.connector.gridengine.internal.credential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.jspecify.annotations.Nullable;

/**
 * One line of qquota, which lists only what is in use.
 *
 * @param filters the first entry of each; for a filter in braces, the one that this line is about
 */
record QuotaUse(Map<String, String> filters, @Nullable Double limit, double used) {
    private static final Pattern RULE = Pattern.compile("(?s)<qquota_rule name='([^']*)'>(.*?)</qquota_rule>");
    private static final Pattern FILTER = Pattern.compile("<(\\w+)>([^<]*)</");
    private static final Pattern AMOUNT = Pattern.compile("<limit resource='([^']*)' limit='([^']*)' value='([^']*)'");

    /** By {@link #key}. */
    static Map<String, List<QuotaUse>> read(Commands commands) {
        String answer = commands.text("qquota", "-u", "*", "-xml");
        if (!answer.contains("</qquota_result>")) {
            throw Fault.failed("The answer of qquota is not the list that was asked for.");
        }
        Map<String, List<QuotaUse>> uses = new HashMap<>();
        RULE.matcher(answer).results().forEach(rule -> {
            Map<String, String> filters = new HashMap<>();
            FILTER.matcher(rule.group(2))
                    .results()
                    .forEach(filter -> filters.putIfAbsent(filter.group(1), filter.group(2)));
            AMOUNT.matcher(rule.group(2)).results().forEach(amount -> {
                if (amount(amount.group(3)) instanceof Double used) {
                    uses.computeIfAbsent(key(rule.group(1), amount.group(1)), key -> new ArrayList<>())
                            .add(new QuotaUse(filters, amount(amount.group(2)), used));
                }
            });
        });
        return uses;
    }

    static String key(String rule, String resource) {
        return rule + " " + resource;
    }

    /** Null for a formula, or a value that is no number. */
    static @Nullable Double amount(String text) {
        return text.contains(":") && Amounts.seconds(text) instanceof Long seconds
                ? Double.valueOf(seconds)
                : Amounts.number(text);
    }

    double share() {
        return limit == null || limit == 0 ? used : used / limit;
    }
}
