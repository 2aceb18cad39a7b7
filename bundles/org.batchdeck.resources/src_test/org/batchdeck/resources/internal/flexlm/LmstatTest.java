package org.batchdeck.resources.internal.flexlm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.source.SourceKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

class LmstatTest {
    private static final Instant NOW = Instant.parse("2026-01-02T10:00:00Z");
    private static final String HEAD = """
            lmutil - Copyright (c) 1989-2024 Flexera. All Rights Reserved.
            Flexible License Manager status on Fri 1/2/2026 10:00

            License server status: 27000@one.invalid
            one.invalid: license server UP (MASTER) v11.19.6
            Vendor daemon status (on one.invalid):
                   acme: UP v11.19.6
            Feature usage info:
            """;

    @Test
    @EnabledIfEnvironmentVariable(named = "BATCHDECK_SHARED_DATA", matches = ".+")
    void theCapturesReadWholeAndAgreeWithTheirSummaryLines() throws IOException {
        for (String name : List.of("app1", "app2", "app5", "server_down")) {
            String text = capture(name);
            SourceKind.Answer<License> answer = Lmstat.read("lic", text, NOW);
            assertThat(answer.partial()).as(name).isNull();
            assertThat(answer.troubled()).as(name).isEqualTo(name.equals("server_down"));
            Map<String, List<Long>> summaries = new HashMap<>();
            Pattern.compile("Users of (\\S+): +\\(Total of (\\d+) .* of (\\d+) ")
                    .matcher(text)
                    .results()
                    .forEach(line -> summaries.put(
                            line.group(1), List.of(Long.valueOf(line.group(2)), Long.valueOf(line.group(3)))));
            assertThat(answer.things().stream()
                            .filter(one -> one.total() != null)
                            .collect(Collectors.toMap(
                                    License::name, one -> List.of(one.total(), one.used() + one.reserved()))))
                    .as(name)
                    .isEqualTo(summaries);
            assertThat(answer.things().stream()
                            .mapToLong(one -> one.holders().size())
                            .sum())
                    .as(name)
                    .isEqualTo(text.lines()
                            .filter(line -> line.contains(", start "))
                            .count());
            assertThat(Lmstat.read("lic", "\uFEFF" + text.replace("\n", "\r\n"), NOW))
                    .isEqualTo(answer);
        }
        SourceKind.Answer<License> odd = Lmstat.read("lic", capture("app1"), NOW);
        assertThat(named(odd, "feature100").holders())
                .extracting(holder -> holder.user() + "|" + holder.host())
                .contains("Administrator|ServerS1", "John Doe|John_D", "Jane Doe Jr.|jane");
        assertThat(named(odd, "feature31").holders())
                .filteredOn(holder -> holder.user().equals("cmfy212"))
                .extracting(License.Holder::count)
                .containsExactly(16L);
        assertThat(named(odd, "feature30")).isEqualTo(new License("feature30", "lic", 1814L, 0L, 169L, List.of()));
        assertThat(odd.messages())
                .containsExactly(
                        "feature5 has a queue for 2 licences.", "feature42 is listed twice alike, and counted once.");
        assertThat(named(Lmstat.read("lic", capture("app5"), NOW), "RoadRunner"))
                .isEqualTo(new License("RoadRunner", "lic", null, 0L, 0L, List.of()));
        SourceKind.Answer<License> file = Lmstat.read("lic", capture("i_app1"), NOW);
        assertThat(file.partial()).isNull();
        assertThat(file.things()).hasSize(16).contains(new License("feature12", "lic", 52L, null, null, null));
    }

    @Test
    void whatAServerPrintsIsReadBack() {
        Random random = new Random(5);
        List<String> users = List.of("ana", "Jo Doe", "Jane Doe Jr.", "o'neil", "zoë");
        List<String> displays =
                List.of("/dev/tty", ":0.0", "PC7", "\"U,K$` iQ<&!", "|)8<fZ)=Y", "/dev/pts/1 solver", "f2_ 2017.06");
        for (int round = 0; round < 200; round++) {
            StringBuilder text = new StringBuilder(HEAD);
            List<License> wanted = new ArrayList<>();
            for (int feature = random.nextInt(4); feature >= 0; feature--) {
                List<License.Holder> holders = new ArrayList<>();
                long reserved = random.nextInt(3) * 4L;
                StringBuilder lines = new StringBuilder(
                        reserved == 0 ? "" : "\t" + reserved + " RESERVATIONs for GROUP g (one.invalid/27000)\n");
                for (int count = random.nextInt(5); count > 0; count--) {
                    License.Holder holder = new License.Holder(
                            users.get(random.nextInt(users.size())),
                            "n" + random.nextInt(99),
                            null,
                            1 + random.nextInt(3),
                            NOW.minus(Duration.ofMinutes(random.nextInt(700 * 1440))));
                    holders.add(holder);
                    lines.append("    %s %s %s (v1.0) (one.invalid/27000 %d), start %s%s%s\n"
                            .formatted(
                                    holder.user(),
                                    holder.host(),
                                    displays.get(random.nextInt(displays.size())),
                                    count,
                                    DateTimeFormatter.ofPattern("EEE M/d H:mm", Locale.ENGLISH)
                                            .format(holder.since().atZone(ZoneOffset.UTC)),
                                    holder.count() > 1 ? ", " + holder.count() + " licenses" : "",
                                    List.of("", ", PID: 77 ", "  (linger: 8 / 13)")
                                            .get(random.nextInt(3))));
                }
                long used = holders.stream().mapToLong(License.Holder::count).sum();
                long total = used + reserved + random.nextInt(3);
                text.append(
                        "Users of f%d:  (Total of %d licenses issued;  Total of %d licenses in use)\n\n  floating license\n%s\n"
                                .formatted(feature, total, used + reserved, lines));
                wanted.add(new License("f" + feature, "lic", total, used, reserved, holders));
            }
            assertThat(Lmstat.read("lic", text.toString(), NOW))
                    .as(text.toString())
                    .isEqualTo(new SourceKind.Answer<>(wanted, List.of(), false, null));
        }
    }

    @Test
    void poolsAddUpAndWhatIsWrongIsSaid() {
        String pool = "Users of cad:  (Total of 2 licenses issued;  Total of 1 license in use)\n";
        SourceKind.Answer<License> answer = Lmstat.read(
                "lic",
                HEAD + pool + HEAD.replace("one.", "two.") + pool
                        + "Users of cam:  (Error: 6 licenses, unsupported by licensed server)\n"
                        + "Vendor daemon status (on two.invalid):\n  other: The desired vendor daemon is down. (-97,121)\n",
                NOW);
        assertThat(answer.things())
                .containsExactly(
                        new License("cad", "lic", 4L, 2L, 0L, List.of()),
                        new License("cam", "lic", null, null, null, null));
        assertThat(answer.partial()).isEqualTo("lmstat says: other: The desired vendor daemon is down. (-97,121).");
        assertThatThrownBy(() -> Lmstat.read("lic", "Error getting status: Cannot find license file. (-1,359:2)", NOW))
                .hasMessageContaining("Cannot find license file");
    }

    private static License named(SourceKind.Answer<License> answer, String name) {
        return answer.things().stream()
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static String capture(String name) throws IOException {
        return Files.readString(Path.of(System.getenv("BATCHDECK_SHARED_DATA"), "flexlm", "lmstat-" + name + ".txt"));
    }
}
