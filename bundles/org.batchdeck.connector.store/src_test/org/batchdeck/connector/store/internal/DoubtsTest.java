package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.batchdeck.connector.dataset.Period;
import org.junit.jupiter.api.Test;

class DoubtsTest extends StoreFixture {
    private final Draft task = Draft.ran("7_1", "02-28T20:00", "03-01T04:00");

    @Test
    void aJobThatIsCutAtAPeriodsStartIsNotCountedAgain() {
        site.load(task);

        assertThatThrownBy(() -> site.load(task.with(it -> {
                    it.start = Draft.at("03-01T00:00");
                    it.run = 4 * 3600L;
                })))
                .hasMessageContaining("--truncate");
        assertThat(site.usage()).containsExactly(1L, 8 * 3600L);
    }

    @Test
    void aTaskIsNotCountedAgainUnderItsOwnNumberThoughAJobJustLikeItIs() {
        site.load(task);

        assertThatThrownBy(() -> site.load(task.with(it -> it.id = "8"))).hasMessageContaining("JobIDRaw");
        site.load(task, task.with(it -> it.id = "8"));
        assertThat(site.usage()).containsExactly(2L, 16 * 3600L);
    }

    @Test
    void aMonthWithNoRecordsIsAHoleEvenUnderALongJobButAQuietDayIsNot() {
        site.load(
                Draft.ran("1", "10-29T08:00", "10-29T09:00"),
                Draft.ran("2", "10-31T08:00", "10-31T09:00"),
                Draft.ran("3", "10-15T00:00", "12-01T09:00"));

        assertThat(store.coverage("alpha").holes())
                .containsExactly(new Period(Draft.at("11-01T00:00"), Draft.at("12-01T00:00")));
    }
}
