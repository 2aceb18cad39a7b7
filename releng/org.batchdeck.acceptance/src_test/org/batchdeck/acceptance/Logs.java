package org.batchdeck.acceptance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes sacct output in which every job holds four cores for an hour. */
final class Logs {
    static final long CORE_SECONDS_EACH = 4 * 3600;
    static final String HEADER = "JobID|JobName|User|Account|Partition|Submit|Start|End|Elapsed|State|AllocCPUS";

    private Logs() {}

    /** A job every ten minutes of 2026, by its number. */
    static String line(int job, String user) {
        LocalDateTime start = LocalDateTime.of(2026, 1, 1, 0, 0, 1).plusMinutes(10L * job);
        return job + "|run|" + user + "|phys|batch|" + start + "|" + start + "|" + start.plusHours(1)
                + "|01:00:00|COMPLETED|4";
    }

    static Path write(Path file, int firstJob, int jobs) throws IOException {
        Stream<String> lines = IntStream.range(firstJob, firstJob + jobs).mapToObj(job -> line(job, "u" + job % 3));
        return Files.write(file, Stream.concat(Stream.of(HEADER), lines).toList());
    }
}
