package org.batchdeck.policies.internal.trial;

import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.history.ImportOrder;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * What to try.
 *
 * @param request gives the cluster, the period and the zone
 * @param trace logs to replay; null for the cluster's history
 * @param onCluster whether the machine is the cluster's, unless the settings describe one
 * @param current whether to start from the cluster's policy, rather than from submit order with first-fit backfill
 * @param typed the values of {@link Keys}, as typed
 */
public record TrialOrder(
        Request request, @Nullable ImportOrder trace, boolean onCluster, boolean current, Map<String, String> typed) {
    public static final Parameter EDIT = new Parameter(
            "edit", "Settings of the policy, the machine and the load, as KEY=VALUE;KEY=VALUE.", "", List.of());
    public static final Parameter TRACE =
            new Parameter("trace", "A log to replay in place of the cluster's history.", "", List.of());
    public static final Parameter POLICY = new Parameter(
            "policy",
            "The policy to start from. By default the current one for a live cluster's history, else the usual.",
            "default",
            List.of("default", "current", "usual"));

    /** From a dataset's parameters. */
    public static TrialOrder of(Request request) {
        String trace = TRACE.in(request);
        String policy = POLICY.in(request);
        boolean current = policy.equals("current")
                || (policy.equals("default")
                        && trace.isEmpty()
                        && request.onlyCluster().can(Capability.WATCH));
        return new TrialOrder(
                request,
                trace.isEmpty()
                        ? null
                        : new ImportOrder(
                                "", List.of(pathOf(trace)), null, StandardCharsets.UTF_8, LogFormat.Options.NONE, true),
                trace.isEmpty() || current,
                current,
                pairs(EDIT.in(request)));
    }

    /** Whether it would take a live cluster's whole past, of which today's machine and policy say little. */
    boolean lacksPeriod() {
        return trace == null
                && request.period().equals(Period.ALL)
                && request.onlyCluster().can(Capability.HISTORY);
    }

    /** The value of {@link #EDIT} for these settings. */
    public static String text(Map<String, String> pairs) {
        return pairs.entrySet().stream()
                .map(it -> it.getKey() + "=" + it.getValue().replace(";", ";;"))
                .collect(Collectors.joining(";"));
    }

    /** A semicolon in a value is doubled. */
    static Map<String, String> pairs(String text) {
        Map<String, String> pairs = new LinkedHashMap<>();
        Pattern.compile("(?:[^;]++|;;)++")
                .matcher(text)
                .results()
                .map(found -> found.group().replace(";;", ";"))
                .filter(pair -> !pair.isBlank())
                .forEach(pair -> {
                    String[] sides = pair.split("=", 2);
                    if (sides.length < 2) {
                        throw Fault.badInput(Words.quote(pair) + " is not KEY=VALUE.");
                    }
                    pairs.put(sides[0].strip(), sides[1]);
                });
        return pairs;
    }

    private static Path pathOf(String text) {
        try {
            return Path.of(text).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw Fault.badInput(Words.quote(text) + " is no file's name.");
        }
    }
}
