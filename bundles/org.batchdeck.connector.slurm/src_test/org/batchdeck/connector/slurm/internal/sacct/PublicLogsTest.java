package org.batchdeck.connector.slurm.internal.sacct;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.model.Attempt;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SHARED_DATA",
        matches = ".+",
        disabledReason = "The public scheduler output is absent.")
class PublicLogsTest {
    static Stream<String> expectations() throws IOException {
        return Files.readAllLines(data("expected.tsv")).stream().filter(row -> row.contains("\tsacct\t"));
    }

    static Stream<Path> cases() throws IOException {
        try (Stream<Path> files = Files.list(data("cases"))) {
            return files.filter(file -> !file.toString().endsWith(".json")).sorted().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("expectations")
    void givesTheIndependentlyComputedTotals(String row) throws IOException {
        String[] expected = row.split("\t");
        ReadLog log = read(data(expected[0]));
        Collection<Attempt> attempts = log.attempts.stream()
                .collect(Collectors.toMap(it -> it.id() + " " + it.times().start(), it -> it, (first, again) -> first))
                .values();

        assertThat(log.rejected).isEmpty();
        assertThat(attempts).filteredOn(it -> it.role() == Attempt.Role.JOB).hasSize(Integer.parseInt(expected[2]));
        assertThat(attempts)
                .filteredOn(it -> it.role() == Attempt.Role.REQUEUED)
                .hasSize(Integer.parseInt(expected[3]));
        if (!expected[4].equals("NA")) {
            assertThat(attempts.stream().map(it -> it.credentials().user()).distinct())
                    .hasSize(Integer.parseInt(expected[4]));
            assertThat(attempts.stream()
                            .mapToLong(it -> it.allocated().cores() * it.times().runSeconds())
                            .sum())
                    .isEqualTo(Long.parseLong(expected[5]));
        }
        assertThat(log.steps).isEqualTo(skipped(expected[7], "step"));
        assertThat(log.notEnded).isEqualTo(skipped(expected[7], "not_ended_or_unknown"));
        assertThat(log.attempts.size() - attempts.size()).isEqualTo(skipped(expected[7], "duplicate"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void readsEveryRecordOfEachCase(Path file) throws IOException {
        ReadLog log = read(file);

        assertThat(log.rejected).isEmpty();
        assertThat(log.attempts).isNotEmpty();
    }

    private static int skipped(String counts, String kind) {
        Matcher count = Pattern.compile(kind + "=(\\d+)").matcher(counts);
        return count.find() ? Integer.parseInt(count.group(1)) : 0;
    }

    private static ReadLog read(Path file) throws IOException {
        String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        assertThat(new SacctFormat()
                        .recognizes(
                                text.substring(0, Math.min(text.length(), 1 << 16)),
                                new LogFormat.Options(null, List.of())))
                .isTrue();
        return ReadLog.of(text, ZoneId.of("Europe/Berlin"));
    }

    private static Path data(String name) {
        return Path.of(System.getenv("BATCHDECK_SHARED_DATA"), name);
    }
}
