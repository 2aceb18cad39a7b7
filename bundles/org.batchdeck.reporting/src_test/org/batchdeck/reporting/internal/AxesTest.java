package org.batchdeck.reporting.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.batchdeck.connector.history.Step;
import org.junit.jupiter.api.Test;

class AxesTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private static List<Instant> starts(Step step, String from, int periods) {
        return Stream.iterate(LocalDateTime.parse(from).atZone(BERLIN), step::after)
                .limit(periods)
                .map(ZonedDateTime::toInstant)
                .toList();
    }

    @Test
    void labelsAreAsExactAsTheStep() {
        assertThat(Axes.timeLabels(starts(Step.HOUR, "2026-03-10T23:00", 2), BERLIN))
                .containsExactly("10 Mar 23:00", "11 Mar 00:00");
        assertThat(Axes.timeLabels(starts(Step.WEEK, "2026-09-07T00:00", 2), BERLIN))
                .containsExactly("7 Sep", "14 Sep");
        assertThat(Axes.timeLabels(starts(Step.MONTH, "2026-02-01T00:00", 2), BERLIN))
                .containsExactly("Feb 2026", "Mar 2026");
    }

    @Test
    void aDayOfTwentyThreeHoursIsStillADay() {
        assertThat(Axes.timeLabels(starts(Step.DAY, "2026-03-29T00:00", 2), BERLIN))
                .containsExactly("29 Mar", "30 Mar");
    }

    @Test
    void daysAcrossNewYearNameTheirYear() {
        assertThat(Axes.timeLabels(starts(Step.DAY, "2016-12-31T00:00", 2), BERLIN))
                .containsExactly("31 Dec 2016", "1 Jan 2017");
    }

    @Test
    void labelsKeepToTheCalendar() {
        assertThat(Axes.labelInterval(starts(Step.HOUR, "2026-01-01T00:00", 1))).isEqualTo(1);
        assertThat(Axes.labelInterval(starts(Step.HOUR, "2026-01-01T00:00", 72)))
                .isEqualTo(12);
        assertThat(Axes.labelInterval(starts(Step.DAY, "2026-01-01T00:00", 31))).isEqualTo(7);
        assertThat(Axes.labelInterval(starts(Step.DAY, "2026-01-01T00:00", 90))).isEqualTo(14);
    }

    @Test
    void countsGetNoFractionalGridLines() {
        assertThat(Axes.gridStep(1, true)).isEqualTo(1);
        assertThat(Axes.gridStep(1, false)).isEqualTo(0.2);
    }

    @Property(seed = "7")
    void anyHeightGetsTwoToFiveGridSteps(@ForAll @LongRange(min = 1, max = 1L << 50) long coreSeconds) {
        double hours = coreSeconds / 3600.0;
        assertThat(hours / Axes.gridStep(hours, false)).isBetween(1.999, 5.001);
    }
}
