package org.batchdeck.connector.slurm.internal.sacct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.batchdeck.connector.Limits;
import org.batchdeck.connector.driver.LogFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SacctFormatTest {
    private static final String HEADER = "JobID|JobName|User|Start|End|State|AllocTRES|AllocCPUS\n";
    private static final String FIRST = row(1, "fit");
    private static final String SECOND = row(2, "plot");
    private static final String CLEAN = HEADER + FIRST + SECOND;
    private static final String XDMOD =
            "5|5|c|p|q|a|g|1|u|1|2026-03-10T08:00:00|2026-03-10T08:00:00|2026-03-10T08:00:00"
                    + "|2026-03-10T09:00:00|01:00:00|0:0|COMPLETED|1|4|4|4G|cpu=4|cpu=4|02:00:00|n1|";

    static Stream<String> savedForms() {
        return Stream.of(
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\n", "|\n"),
                HEADER + (FIRST + SECOND).replace("\n", "|\n"),
                CLEAN.replace("|", "|#"),
                CLEAN.replace("|", "^~^"),
                CLEAN.replace("|", "; "),
                CLEAN.replace("|", "\t"),
                CLEAN.replace("|", ","),
                CLEAN.replace("|", ",").replace("cpu=48,node=1", "\"cpu=48,node=1\""),
                CLEAN.lines()
                        .map(line -> '"' + line.replace("|", "\",\"") + "\"\n")
                        .collect(Collectors.joining()),
                "Jobs by user, March\n|||||||\n" + HEADER + "\n" + FIRST + " \n|||||||\n" + SECOND + "\n",
                HEADER + FIRST + "\uFEFF" + HEADER + SECOND,
                HEADER + FIRST + (HEADER + SECOND).replace("|", ";"),
                "job id|JOB_NAME|user|start|end|state|Alloc TRES|alloccpus%5\n" + FIRST + SECOND,
                HEADER.replace("\n", "|Remarks\n") + (FIRST + SECOND).replace("\n", "|fine\n"));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void readsASavedFileLikeTheCleanOne(String text) {
        ReadLog log = ReadLog.of(text);

        assertThat(log.rejected).isEmpty();
        assertThat(log.attempts).hasSize(2).isEqualTo(ReadLog.of(CLEAN).attempts);
    }

    @Test
    void readsNamedColumnsAndPrefersAHeader() {
        String[] columns = {"jobid", "JobName%30", "user", "start", "end", "state", "alloctres%-40", "alloccpu"};

        assertThat(ReadLog.of(FIRST + SECOND, columns).attempts).hasSize(2).isEqualTo(ReadLog.of(CLEAN).attempts);
        assertThat(ReadLog.of(CLEAN, columns).notes).isEmpty();
        ReadLog contradicted = ReadLog.of(CLEAN, "jobid", "state");
        assertThat(contradicted.ids()).containsExactly("1", "2");
        assertThat(contradicted.notes)
                .containsExactly("The file has a header, which was used instead of the column list.");
    }

    @Test
    void refusesWhatCannotBeReadInOneSentence() {
        assertThatThrownBy(() -> ReadLog.of(FIRST, "jobid", "colour"))
                .hasMessageContaining("\"colour\", which is not a field");
        assertThatThrownBy(() -> ReadLog.of(FIRST, "jobid", "state"))
                .hasMessage("its first line has 8 fields, but the column list names 2.");
        assertThatThrownBy(() -> ReadLog.of("User|State\nu|FAILED\n")).hasMessageContaining("no JobID column");
        assertThatThrownBy(() -> ReadLog.of("JobID   State\n------ ------\n1       FAILED\n"))
                .hasMessageContaining("run sacct with -P");
        assertThatThrownBy(() -> ReadLog.of(CLEAN + row(3, "x".repeat(Limits.RECORD))))
                .hasMessage("the record on line 4 is longer than 16 MiB.");
    }

    @Test
    void doesNotClaimOtherText() {
        assertThat(new SacctFormat().recognizes("name,price\n1,2\n", new LogFormat.Options(null, List.of())))
                .isFalse();
    }

    @Test
    void saysWhichZoneItAssumed() {
        ReadLog xdmod = ReadLog.of(XDMOD + "fit\n", (ZoneId) null);

        assertThat(xdmod.only().times().start()).isEqualTo("2026-03-10T08:00:00Z");
        assertThat(xdmod.notes).singleElement().asString().startsWith("Times were read as UTC, which Open XDMoD");
        assertThat(ReadLog.of(CLEAN, (ZoneId) null).notes)
                .singleElement()
                .asString()
                .contains(ZoneId.systemDefault().getId());
        assertThat(ReadLog.of("JobID|State|End\n1|FAILED|1774443900\n", (ZoneId) null).notes)
                .isEmpty();
    }

    @Provide
    Arbitrary<List<String>> names() {
        return Arbitraries.strings()
                .withChars("ab|\n,; \u001f")
                .ofMaxLength(12)
                .map(name -> "x" + name + "y")
                .list()
                .ofMinSize(1)
                .ofMaxSize(5);
    }

    @Property(seed = "4", tries = 500)
    void keepsSeparatorsAndLineBreaksInNames(@ForAll("names") List<String> names) {
        ReadLog inTheMiddle =
                ReadLog.of(HEADER + names.stream().map(name -> row(1, name)).collect(Collectors.joining()));
        ReadLog atTheEnd =
                ReadLog.of(names.stream().map(name -> XDMOD + name + "\n").collect(Collectors.joining()));

        for (ReadLog log : List.of(inTheMiddle, atTheEnd)) {
            assertThat(log.rejected).isEmpty();
            assertThat(log.names()).isEqualTo(names);
            assertThat(log.attempts)
                    .extracting(attempt -> attempt.credentials().user())
                    .containsOnly("u");
        }
    }

    @Test
    void tellsASpreadsheetsQuotesFromThoseInAName() {
        assertThat(ReadLog.of(HEADER + row(1, "\"fit\"") + row(2, "\"open") + row(3, "5\" disk"))
                        .names())
                .containsExactly("\"fit\"", "\"open", "5\" disk");
        assertThat(ReadLog.of((HEADER + row(1, "\"a|\"\"b\"\"\nc\"") + SECOND).replace('|', ';'))
                        .names())
                .containsExactly("a;\"b\"\nc", "plot");
    }

    @Test
    void rejectsASurplusThatCouldBelongToEitherOfTwoTexts() {
        ReadLog log = ReadLog.of("JobID|State|JobName|User|Comment\n1|FAILED|a|b|c|d\n2|FAILED|a|u|\n");

        assertThat(log.ids()).containsExactly("2");
        assertThat(log.rejected).singleElement().asString().startsWith("2: its text holds the separator");
    }

    @Test
    void acceptsASurplusWhosePlaceChangesNothing() {
        assertThat(ReadLog.of("JobID|State|Comment|Constraints|NCPUS\n1|FAILED|a|b|c|4\n")
                        .only()
                        .allocated()
                        .cores())
                .isEqualTo(4);
    }

    @Test
    void neverLetsALineCutShortSwallowTheNext() {
        for (int cut = 1; cut <= FIRST.lastIndexOf('|'); cut++) {
            ReadLog log = ReadLog.of(HEADER + FIRST.substring(0, cut) + "\n" + SECOND);

            assertThat(log.attempts).isEqualTo(ReadLog.of(HEADER + SECOND).attempts);
            assertThat(log.rejected).singleElement().asString().startsWith("2: ");
        }
    }

    @Test
    void neverMakesARowOfAFileCutOffInARecord() {
        for (int cut = 1; cut < SECOND.length(); cut++) {
            ReadLog log = ReadLog.of(HEADER + FIRST + SECOND.substring(0, cut));

            assertThat(log.ids()).containsExactly("1");
            assertThat(log.rejected).singleElement().asString().startsWith("3: ");
        }
    }

    @Test
    void acceptsAnUnendedLastLineOnlyIfItsValueIsPlainlyWhole() {
        assertThat(ReadLog.of("JobID|State|Elapsed\n1|FAILED|01:00:00")
                        .only()
                        .times()
                        .runSeconds())
                .isEqualTo(3600);
        assertThat(ReadLog.of("JobID|State|Elapsed\n1|FAILED|01:00").rejected)
                .singleElement()
                .asString()
                .contains("may be cut off");
    }

    @Test
    void rejectsTwoRecordsRunTogether() {
        ReadLog log = ReadLog.of(HEADER + FIRST.substring(0, 55) + SECOND + row(3, "c"));

        assertThat(log.ids()).containsExactly("3");
        assertThat(log.rejected).hasSize(1);
    }

    @Test
    void doesNotHideBrokenLinesInTheNameAboveThem() {
        ReadLog log = ReadLog.of(XDMOD + "a\n6|6|c|p\n" + XDMOD + "b\nsacct: error: lost\n" + XDMOD + "c\nstray\n");

        assertThat(log.names()).containsExactly("a", "b", "c\nstray");
        assertThat(log.rejected).containsExactly("2: it has 4 fields instead of 26", "4: it has 1 field instead of 26");
        assertThat(log.notes).singleElement().asString().startsWith("Line 6 is no record");
    }

    @Property(seed = "5", tries = 2000)
    void survivesAnyDamageToOneRecord(@ForAll Random random) {
        StringBuilder damaged = new StringBuilder(row(7, "x").strip());
        for (int edit = random.nextInt(4); edit >= 0; edit--) {
            int at = random.nextInt(damaged.length());
            damaged.replace(at, at + random.nextInt(3), String.valueOf("|\n\"-:.K=,[_9 ".charAt(random.nextInt(13))));
        }

        assertThat(ReadLog.of(HEADER + FIRST + damaged + "\n" + SECOND).attempts)
                .containsAll(ReadLog.of(CLEAN).attempts);
    }

    private static String row(int id, String name) {
        return id + "|" + name + "|u|2026-03-10T08:00:00|2026-03-10T09:00:00|COMPLETED|cpu=48,node=1|48\n";
    }
}
