package org.batchdeck.connector.history;

import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.JobState;

/** What metrics can be broken down by. */
public enum Dimension {
    CLUSTER(new Column("cluster", "Cluster", Unit.TEXT)),
    USER(credential("user", "User")),
    GROUP(credential("group", "Group")),
    ACCOUNT(credential("account", "Account")),
    QUEUE(new Column("queue", "Queue", Unit.NAMES).leadingTo("queues", "name")),
    QOS(credential("qos", "QoS")),
    /** Its values are {@link JobState}s. */
    STATE(new Column("state", "State", Unit.STATE)),
    NAME(new Column("name", "Name", Unit.TEXT));

    private final Column column;

    Dimension(Column column) {
        this.column = column;
    }

    public Column column() {
        return column;
    }

    private static Column credential(String id, String label) {
        return new Column(id, label, Unit.TEXT).leadingTo("jobs", id);
    }
}
