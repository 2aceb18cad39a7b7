package org.batchdeck.connector.gridengine.internal.live;

import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;

/**
 * How the qmaster tells of jobs that have ended.
 *
 * @param accounting whether it writes an accounting file
 * @param flush how long it may hold a record back
 * @param listsFinished whether qstat shows the latest of them
 */
public record Reporting(boolean accounting, Duration flush, boolean listsFinished) {
    /** Where qconf is denied, the defaults are taken to hold. */
    public static Reporting read(Commands commands) {
        try {
            return of(commands.text("qconf", "-sconf", "global"));
        } catch (Fault e) {
            return of("");
        }
    }

    public static Reporting of(String configuration) {
        Map<String, String> settings = new HashMap<>();
        Stanzas.parse(configuration).forEach(settings::putAll);
        for (String item : Stanzas.items(settings.get("reporting_params"))) {
            String[] sides = item.toLowerCase(Locale.ROOT).split("=", 2);
            settings.put(sides[0], sides[sides.length - 1]);
        }
        Long flush = Amounts.seconds(
                settings.getOrDefault("accounting_flush_time", settings.getOrDefault("flush_time", "15")));
        return new Reporting(
                !Set.of("false", "0").contains(settings.getOrDefault("accounting", "true")),
                Duration.ofSeconds(Objects.requireNonNullElse(flush, 15L)),
                !"0".equals(settings.get("finished_jobs")));
    }
}
