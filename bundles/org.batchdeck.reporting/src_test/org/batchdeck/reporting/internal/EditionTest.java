package org.batchdeck.reporting.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.transport.LocalTransport;
import org.junit.jupiter.api.Test;

class EditionTest {
    private static final Instant START = Instant.parse("2026-03-10T08:00:00Z");
    private static final Notice PARTIAL = new Notice(Notice.Kind.PARTIAL, "Some jobs are hidden.");
    private static final List<Column> COLUMNS = List.of(
            new Column("user", "User", Unit.TEXT),
            new Column("jobs", "Jobs", Unit.COUNT),
            new Column("gpu-hours", "GPU-hours", Unit.HOURS),
            new Column("since", "Since", Unit.TIME));

    private long jobs = 4285;
    private int importsToCome;

    /** Reads two data sets. An import lands after each reading of one, for as long as any are to come. */
    private Edition read() {
        Dataset dataset = new Dataset() {
            @Override
            public String id() {
                return "users";
            }

            @Override
            public String description() {
                return "";
            }

            @Override
            public Table read(Request request) {
                Table table = Table.ofValues(COLUMNS, List.of(Arrays.asList("a\nb", jobs, null, START)));
                jobs += importsToCome-- > 0 ? 1 : 0;
                return table.noting(List.of(PARTIAL));
            }
        };
        Store store = (Store) java.lang.reflect.Proxy.newProxyInstance(
                Store.class.getClassLoader(),
                new Class<?>[] {Store.class},
                (proxy, method, arguments) -> new Coverage(jobs, START, START, null));
        Query query = new Query("users", Map.of());
        return Edition.read(
                new Datasets(List.of(dataset)),
                new History(store),
                Request.of(
                        new Cluster(new Profile("alpha", null, null), null, new LocalTransport(null)),
                        ZoneId.of("Asia/Tokyo")),
                Map.of("rows", query, "total", query),
                new Lettering(letter -> true));
    }

    @Test
    void eachColumnComesAsAValueAndAsText() {
        Rows rows = read().rows("rows");
        assertThat(rows.types().keySet())
                .containsExactly(
                        "user", "user-text", "jobs", "jobs-text", "gpu-hours", "gpu-hours-text", "since", "since-text");
        assertThat(rows.row(0))
                .containsExactly("a\\nb", "a\\nb", 4285.0, "4,285", null, "–", Date.from(START), "2026-03-10 17:00:00");
    }

    @Test
    void aColumnWithNoValueIsUnknown() {
        Rows rows = read().rows("rows");
        assertThat(rows.knows("jobs")).isTrue();
        assertThat(rows.knows("gpu-hours")).isFalse();
        assertThat(rows.value("gpu-hours")).isNull();
        assertThat(rows.text("gpu-hours")).isEqualTo(Unit.UNKNOWN);
    }

    @Test
    void aNoticeOfSeveralDatasetsIsGivenOnce() {
        assertThat(read().notices()).containsExactly(PARTIAL.sentence());
    }

    @Test
    void anImportBetweenTwoDataSetsCannotMakeThemDisagree() {
        importsToCome = 1;
        Edition edition = read();
        assertThat(edition.rows("rows").text("jobs")).isEqualTo("4,286");
        assertThat(edition.rows("total").text("jobs")).isEqualTo("4,286");
    }

    @Test
    void aHistoryThatNeverSettlesIsAFault() {
        importsToCome = 100;
        assertThatThrownBy(this::read).hasMessageContaining("kept changing");
    }
}
