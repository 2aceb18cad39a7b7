package org.batchdeck.ui.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CalendarLayoutTest {

    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final CalendarPage WEEK = new CalendarPage(CalendarPage.Scale.WEEK, LocalDate.of(2027, 3, 22));

    @Test
    void aNightIsSplitAtMidnightAndEndsByTheClockWhenTheClocksChange() {
        List<CalendarLayout.Block> blocks = new CalendarLayout(
                        WEEK, BERLIN, List.of(one("night", "2027-03-27T18:00", "2027-03-28T06:00", 8)))
                .blocks();

        assertThat(blocks)
                .map(block -> List.of(block.row(), block.left(), block.right()))
                .containsExactly(List.of(5, 0.75, 1.0), List.of(6, 0.0, 0.25));
    }

    @Test
    void heightsFollowSizesOnOneScaleForThePage() {
        List<Appointment> all = List.of(
                one("a", "2027-03-22T08:00", "2027-03-22T12:00", 48),
                one("b", "2027-03-22T10:00", "2027-03-22T14:00", 16),
                one("c", "2027-03-24T10:00", "2027-03-24T14:00", 32),
                one("over", "2027-03-21T10:00", "2027-03-22T00:00", 999));

        assertThat(new CalendarLayout(WEEK, BERLIN, all).blocks())
                .map(block -> List.of(block.top(), block.bottom()))
                .containsExactly(List.of(0.0, 0.75), List.of(0.75, 1.0), List.of(0.0, 0.5));
    }

    @Test
    void aMonthIsShownInWholeWeeks() {
        CalendarPage january = new CalendarPage(CalendarPage.Scale.MONTH, LocalDate.of(2027, 1, 31));

        assertThat(january.first()).isEqualTo("2026-12-28");
        assertThat(january.rows()).isEqualTo(5);
        assertThat(january.turned(1).rows()).isEqualTo(4);
    }

    @Property(seed = "1", tries = 100)
    void noBlockHidesAnotherOrLeavesItsRow(@ForAll @Size(max = 25) List<@IntRange(max = 1_000_000) Integer> seeds) {
        Instant monday = WEEK.first().atStartOfDay(BERLIN).toInstant();
        List<Appointment> all = seeds.stream()
                .distinct()
                .map(seed -> new Appointment(
                        "k" + seed,
                        "",
                        "",
                        monday.plusSeconds(seed),
                        seed % 9 == 0 ? null : monday.plusSeconds(seed + seed % 997 * 100L + 1),
                        seed % 65,
                        List.of()))
                .toList();

        List<CalendarLayout.Block> blocks = new CalendarLayout(WEEK, BERLIN, all).blocks();

        for (CalendarLayout.Block block : blocks) {
            assertThat(List.of(block.left(), block.right(), block.top(), block.bottom()))
                    .allMatch(edge -> edge >= 0 && edge <= 1);
            assertThat(blocks)
                    .filteredOn(other -> other.row() == block.row()
                            && other.left() < block.right()
                            && block.left() < other.right()
                            && other.top() < block.bottom()
                            && block.top() < other.bottom())
                    .containsExactly(block);
        }
    }

    private static Appointment one(String key, String from, String to, long size) {
        return new Appointment(
                key,
                key,
                "",
                LocalDateTime.parse(from).atZone(BERLIN).toInstant(),
                LocalDateTime.parse(to).atZone(BERLIN).toInstant(),
                size,
                List.of());
    }

    @Test
    void anHourIsOneRowAndTurnsPastMidnight() {
        CalendarPage page = new CalendarPage(CalendarPage.Scale.HOUR, LocalDate.of(2027, 3, 22), 23);
        List<Appointment> all = List.of(
                one("in", "2027-03-22T23:15", "2027-03-23T00:30", 8),
                one("before", "2027-03-22T22:00", "2027-03-22T23:00", 8));
        assertThat(new CalendarLayout(page, BERLIN, all).blocks())
                .map(block -> List.of(block.row(), block.left(), block.right()))
                .containsExactly(List.of(0, 0.25, 1.0));
        assertThat(page.turned(1).title()).isEqualTo("Tue 23 Mar 2027, 00:00–01:00");
    }
}
