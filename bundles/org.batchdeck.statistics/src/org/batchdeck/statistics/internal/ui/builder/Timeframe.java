package org.batchdeck.statistics.internal.ui.builder;

import java.time.ZoneId;
import java.util.List;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.PeriodText;
import org.batchdeck.connector.recording.Frozen;

/** The time that a chart is about, in words. */
final class Timeframe {
    private Timeframe() {}

    /** An open end is given as that of the records, so that an exported picture says when it ends. */
    static String of(History history, Cluster cluster, Period asked, ZoneId zone) {
        return PeriodText.of(
                asked, history.span(List.of(Frozen.presentOf(cluster)), asked).orElse(null), zone);
    }
}
