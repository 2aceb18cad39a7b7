package org.batchdeck.statistics.internal.ui.builder;

import java.util.List;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.statistics.internal.chart.ChartSpec;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.eclipse.swt.widgets.Composite;

/** The way from a chart to the jobs behind it. */
public record JobsLink(Desk desk) {
    public void open(Link jobs) {
        Runnable follower = desk.follower(jobs);
        if (follower != null) {
            follower.run();
        }
    }

    /** A line for a {@link #hint}, at the foot of a view. */
    public Chip hintLine(Composite view) {
        return Grids.wide(Chip.text(Grids.wide(Grids.grid(view, 1, 6, 0)), desk.look(), "")
                .face(Face.SMALL)
                .ink(Ink.MUTED)
                .wrapping());
    }

    /** What a click does, and where its list is not the whole story; empty if no view lists jobs. */
    public String hint(String thing, List<Metric> metrics) {
        if (desk.follower(new Link(Dimension.JOBS, "")) == null) {
            return "";
        }
        String hint = "Click " + thing + " to list the jobs that ended in it.";
        if (metrics.contains(Metric.BACKLOG_CORE_HOURS)) {
            return hint + " Its value also counts what jobs that ended later waited in that time.";
        }
        return metrics.stream().anyMatch(ChartSpec::isSpread)
                ? hint + " Its value also counts what jobs that ended later used in that time."
                : hint;
    }
}
