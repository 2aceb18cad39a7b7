package org.batchdeck.connector.gridengine.internal.live;

import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Scheduler;
import org.jspecify.annotations.Nullable;

/** The qmaster's release and how it schedules. */
public final class Qmaster {
    private static final String PRODUCT = "Grid Engine";
    private static final Pattern VERSION = Pattern.compile("\\A\\w+ (\\d\\S*)");
    private static final Pattern SCHEDULER = Pattern.compile("(?m)^\\s*\\d+\\s+scheduler\\s+(\\S+)");

    private Qmaster() {}

    public static Reading<Scheduler> read(Commands commands, Instant now) {
        String version = first(VERSION, commands.text("qstat", "-help"));
        try {
            String settings = commands.text("qconf", "-ssconf", "-sconf", "global");
            boolean reserves = Stanzas.parse(settings).stream()
                    .anyMatch(some -> !some.getOrDefault("max_reservation", "0").equals("0"));
            String host = schedulingHost(commands);
            return Reading.of(
                    new Scheduler(
                            PRODUCT,
                            version,
                            null,
                            host,
                            null,
                            reserves ? "reservation and backfill" : "by priority, with no reservation",
                            host == null ? "up, but not scheduling" : "up",
                            Reporting.of(settings).accounting(),
                            host == null),
                    now);
        } catch (Fault e) {
            return Reading.of(new Scheduler(PRODUCT, version, null, null, null, null, "up", true), now)
                    .partly(
                            "The qmaster's settings are unknown, and accounting is taken to be on, as it is by default. "
                                    + e.sentence());
        }
    }

    /** The scheduler is a thread of the qmaster that can be stopped alone, and is its event client while it runs. */
    private static @Nullable String schedulingHost(Commands commands) {
        return first(SCHEDULER, commands.text("qconf", "-secl"));
    }

    private static @Nullable String first(Pattern pattern, String text) {
        Matcher match = pattern.matcher(text);
        return match.find() ? match.group(1) : null;
    }
}
