package org.batchdeck.reporting.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class QueryTest {
    @Test
    void namesADatasetAndItsSettings() {
        assertThat(Query.parse(" stats\n metric=jobs,users by= ", Map.of()))
                .isEqualTo(new Query("stats", Map.of("metric", "jobs,users", "by", "")));
    }

    @Test
    void aParameterStaysOneValue() {
        assertThat(Query.parse("usage by=${by}", Map.of("by", "$1 metric=${by}"))
                        .settings())
                .isEqualTo(Map.of("by", "$1 metric=${by}"));
    }

    @Test
    void anUnknownParameterIsRefused() {
        assertThatThrownBy(() -> Query.parse("usage by=${who}", Map.of("by", "user")))
                .hasMessage("There is no report parameter \"who\"; the choices are by.");
    }

    @Test
    void aWordWithNoValueIsRefused() {
        assertThatThrownBy(() -> Query.parse("usage user", Map.of()))
                .hasMessage("In the query \"usage user\", \"user\" is not KEY=VALUE.");
    }
}
