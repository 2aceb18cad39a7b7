package org.batchdeck.ui.table;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TimeSpanTest {
    @Test
    void zoomingKeepsTheMomentUnderThePointerAndScrollingFollowsThePresent() {
        TimeSpan span = new TimeSpan();
        span.follow(1_000_000);
        long pointed = span.from() + span.seconds() * 3 / 4;
        span.zoom(0.25, 0.75);
        assertThat(span.from() + span.seconds() * 3 / 4).isEqualTo(pointed);
        span.backToNow();
        span.scroll(-1);
        span.follow(1_000_060);
        assertThat(span.from()).isEqualTo(1_000_060 - 16 * 3600);
    }
}
