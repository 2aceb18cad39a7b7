package org.batchdeck.connector.cluster;

import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.transport.Call;
import org.jspecify.annotations.Nullable;

/**
 * How often clusters are read, and how long a command may take. It holds for every cluster of a home.
 *
 * @param refreshSeconds null for each driver's own rate
 * @param limitSeconds null for each command's own limit
 */
public record Pace(@Nullable Long refreshSeconds, @Nullable Long limitSeconds) {
    public static final Pace USUAL = new Pace(null, null);
    private static final long SHORTEST = 5;
    private static final long LONGEST = 86_400;

    public Pace {
        Stream.of(refreshSeconds, limitSeconds).filter(Objects::nonNull).forEach(seconds -> {
            if (seconds < SHORTEST || seconds > LONGEST) {
                throw Fault.badInput("Give a time between 5s and 1d.");
            }
        });
    }

    Duration intervalFor(@Nullable Driver driver) {
        if (driver == null) {
            return Duration.ofDays(1);
        }
        return refreshSeconds == null || driver.capabilities().contains(Capability.SAVED)
                ? driver.pollInterval()
                : Duration.ofSeconds(refreshSeconds);
    }

    Call limiting(Call call) {
        return limitSeconds == null
                ? call
                : new Call(
                        call.arguments(),
                        call.environment(),
                        call.cleared(),
                        Duration.ofSeconds(limitSeconds),
                        call.privileged(),
                        call.title());
    }
}
