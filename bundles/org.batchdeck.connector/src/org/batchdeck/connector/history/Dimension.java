package org.batchdeck.connector.history;

import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What metrics can be broken down by. */
public enum Dimension {
    CLUSTER(new Column("cluster", "Cluster", Unit.TEXT)),
    USER(linked("user", "User")),
    GROUP(linked("group", "Group")),
    ACCOUNT(linked("account", "Account")),
    QUEUE(new Column("queue", "Queue", Unit.NAMES).leadingTo("queues", "name")),
    QOS(linked("qos", "QoS")),
    /** Its values are {@link JobState}s. */
    STATE(new Column("state", "State", Unit.STATE)),
    NAME(linked("name", "Name")),
    TEMPLATE(new Column("template", "Template", Unit.TEXT)),
    /** Allocated cores. Its values are the labels of its {@link #buckets}; unknown for a job that got none. */
    SIZE(new Column("size", "Cores", Unit.TEXT)),
    /** Run time. Its values are the labels of its {@link #buckets}, in hours and minutes. */
    DURATION(new Column("duration", "Run time (h:mm)", Unit.TEXT));

    /** The dataset that lists the attempts behind a figure. */
    public static final String JOBS = "finished-jobs";

    private static final List<Bucket> SIZES = Bucket.sizes(1, 4, 16, 64, 256, 1024);
    private static final List<Bucket> DURATIONS = Bucket.durations(1, 10, 60, 4 * 60, 12 * 60, 24 * 60, 72 * 60);

    private final Column column;

    Dimension(Column column) {
        this.column = column;
    }

    public Column column() {
        return column;
    }

    /** Ascending; none unless its values are ranges. */
    public List<Bucket> buckets() {
        return switch (this) {
            case SIZE -> SIZES;
            case DURATION -> DURATIONS;
            default -> List.of();
        };
    }

    /** @throws Fault listing the labels, when no bucket has this one */
    public Bucket bucket(String label) {
        return Words.choose(column.id(), label, buckets(), Bucket::label);
    }

    /**
     * The filter that picks from {@link #JOBS} the attempts with this value, as an answer gives it; null is unknown.
     * That dataset shows one cluster, so a cluster's filter is empty.
     */
    public String filter(@Nullable Object value) {
        return switch (this) {
            case CLUSTER -> "";
            case SIZE -> value == null ? "-cores>=1" : range("cores", "", value);
            case DURATION -> value == null ? "run:?" : range("run", "s", value);
            default -> value == null ? column.id() + ":?" : Filter.term(column.id(), column.words(value));
        };
    }

    private String range(String of, String unit, Object label) {
        Bucket bucket = bucket(label.toString());
        return of + ">=" + bucket.least() + unit
                + (bucket.most() == null ? "" : " " + of + "<=" + bucket.most() + unit);
    }

    private static Column linked(String id, String label) {
        return new Column(id, label, Unit.TEXT).leadingTo(JOBS, id);
    }
}
