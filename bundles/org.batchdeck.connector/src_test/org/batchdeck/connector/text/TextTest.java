package org.batchdeck.connector.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.transport.Shell;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2026-03-31T15:30:00+02:00[Europe/Berlin]");

    @ParameterizedTest
    @CsvSource({
        "2026-03-10, 2026-03-09T23:00:00Z",
        "2026-03, 2026-02-28T23:00:00Z",
        "2026-03-10T08:00, 2026-03-10T07:00:00Z",
        "2026-03-10 08:00:05, 2026-03-10T07:00:05Z",
        "2026-03-10T08:00:00Z, 2026-03-10T08:00:00Z",
        "2026-03-10T08:00:00-05:00, 2026-03-10T13:00:00Z",
        "Today, 2026-03-30T22:00:00Z",
        "last-month, 2026-01-31T23:00:00Z",
        "this-week, 2026-03-29T22:00:00Z",
        "-7d, 2026-03-24T13:30:00Z"
    })
    void readsMomentsInTheZone(String text, Instant expected) {
        assertThat(Moments.parse(text, NOW)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/02/2026", "2026-02-30", "soon", "-", "-999999999999w", ""})
    void refusesWhatIsNoMoment(String text) {
        assertThatThrownBy(() -> Moments.parse(text, NOW))
                .isInstanceOf(Fault.class)
                .hasMessageContaining("is not a time");
    }

    @ParameterizedTest
    @CsvSource({
        "90, 90, 1m 30s",
        "1m30s, 90, 1m 30s",
        "1.5h, 5400, 1h 30m",
        "2-03:00:59, 183659, 2d 03h",
        "45s, 45, 45s"
    })
    void readsAndShowsDurations(String typed, long seconds, String shown) {
        assertThat(Durations.parse(typed)).isEqualTo(seconds);
        assertThat(Durations.format(seconds)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({"512, 512, 512 B", "4G, 4294967296, 4.0 GiB", "1.5 MiB, 1572864, 1.5 MiB", "200mb, 209715200, 200 MiB"})
    void readsAndShowsSizes(String typed, long bytes, String shown) {
        assertThat(Sizes.parse(typed)).isEqualTo(bytes);
        assertThat(Sizes.format(bytes)).isEqualTo(shown);
    }

    @Test
    void ordersNumbersInTextByValue() {
        assertThat(Stream.of("job10", "Job9", "7_10", "7_9", "70", "job", "job009b")
                        .sorted(NaturalOrder::compare))
                .containsExactly("7_9", "7_10", "70", "job", "Job9", "job009b", "job10");
    }

    @Property(seed = "3", tries = 2000)
    void theNaturalOrderIsTransitive(
            @ForAll List<@Chars({'0', '1', '9', 'a', 'A', '_', '-'}) @StringLength(max = 4) String> texts) {
        List<String> sorted = texts.stream()
                .limit(12)
                .distinct()
                .sorted(NaturalOrder::compare)
                .toList();
        for (int i = 0; i < sorted.size(); i++) {
            for (int j = i + 1; j < sorted.size(); j++) {
                assertThat(NaturalOrder.compare(sorted.get(i), sorted.get(j))).isNegative();
            }
        }
    }

    @Test
    void aTimeOfDayAloneIsTheLastThatItWasAndTheFutureIsRefused() {
        ZonedDateTime now = ZonedDateTime.parse("2026-03-10T08:00+01:00[Europe/Berlin]");

        assertThat(Moments.past("3:12", now)).isEqualTo("2026-03-10T02:12:00Z");
        assertThat(Moments.past("23:00:05", now)).isEqualTo("2026-03-09T22:00:05Z");
        assertThatThrownBy(() -> Moments.past("+1s", now)).hasMessageContaining("has not come yet");
        assertThatThrownBy(() -> Moments.past("25:00", now)).hasMessageContaining("is not a time");
    }

    @Test
    void aBackslashInAWordIsItselfAndQuotedWordsComeBack() {
        List<String> words = List.of("C:\\dir", "it's", "a \"b\" \\", "", "$(id)\n");

        assertThat(Shell.split("C:\\dir a\\ b")).contains(List.of("C:\\dir", "a b"));
        assertThat(Shell.split(Shell.quote(words))).contains(words);
    }
}
