package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;

/**
 * What the controller has yet to hand to accounting.
 *
 * @param now by the controller's clock, which stamps the records
 */
record Backlog(Instant now, long messages) {
    private static final Pattern REPORT =
            Pattern.compile("(?s)sdiag output at [^\\n]*\\((\\d{1,12})\\).*?DBD Agent queue size:\\s*(\\d{1,12})");
    private static final int TRIES = 4;
    private static final Duration PAUSE = Duration.ofMillis(150);

    /** A busy controller often has a few messages on their way, which are gone a moment later. */
    static Backlog read(Commands commands) {
        Controller.ping(commands);
        Backlog backlog = once(commands);
        for (int tries = 1; tries < TRIES && backlog.messages > 0; tries++) {
            LockSupport.parkNanos(PAUSE.toNanos());
            backlog = once(commands);
        }
        return backlog;
    }

    private static Backlog once(Commands commands) {
        Matcher report = REPORT.matcher(commands.text("sdiag"));
        if (!report.find()) {
            throw Fault.failed("sdiag does not tell whether Slurm's accounting is up to date.");
        }
        return new Backlog(Instant.ofEpochSecond(Long.parseLong(report.group(1))), Long.parseLong(report.group(2)));
    }
}
