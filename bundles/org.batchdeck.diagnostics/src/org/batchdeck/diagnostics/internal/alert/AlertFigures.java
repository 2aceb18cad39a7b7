package org.batchdeck.diagnostics.internal.alert;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.FigureSource;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The Overview's counts of the alerts that nobody has acknowledged or silenced. */
@Component
public final class AlertFigures implements FigureSource {
    private static final String SECTION = "Open alerts";

    private final Alerts alerts;

    @Activate
    public AlertFigures(@Reference Alerts alerts) {
        this.alerts = alerts;
    }

    @Override
    public int order() {
        return 40;
    }

    @Override
    public boolean slow() {
        return true;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of();
    }

    @Override
    public List<Figure> figures(Snapshot snapshot) {
        return counting(null);
    }

    @Override
    public List<Figure> figures(Cluster cluster, Snapshot snapshot) {
        return counting(rows(cluster));
    }

    private static List<Figure> counting(@Nullable Table rows) {
        List<Figure> figures = new ArrayList<>();
        for (Rule.Category category : Rule.Category.values()) {
            String word = Words.id(category.name());
            figures.addAll(line(rows, capital(word), " category:" + word));
        }
        List<Figure> totals = line(rows, "All", "");
        figures.addAll(totals.subList(0, totals.size() - 1));
        figures.add(totals.getLast().headlined("Alerts"));
        return figures;
    }

    /** Null when the documents are damaged, which the alerts' own table explains. */
    private @Nullable Table rows(Cluster cluster) {
        try {
            return Table.of(AlertFields.all(), alerts.openIn(alerts.lately(cluster), cluster));
        } catch (Fault damaged) {
            return null;
        }
    }

    private static List<Figure> line(@Nullable Table rows, String subject, String filter) {
        List<Figure> line = new ArrayList<>();
        for (Severity severity : List.of(Severity.values()).reversed()) {
            line.add(Figure.counting(
                            SECTION,
                            capital(severity.word()),
                            rows,
                            new Link(AlertsDataset.ID, "state:open severity:" + severity.word() + filter))
                    .about(subject)
                    .toned(severity.tone()));
        }
        Tone worst = line.stream()
                .filter(figure -> figure.quantity().value() instanceof Integer count && count > 0)
                .map(Figure::tone)
                .findFirst()
                .orElse(Tone.NEUTRAL);
        line.add(Figure.counting(SECTION, "All", rows, new Link(AlertsDataset.ID, "state:open" + filter))
                .about(subject)
                .toned(worst));
        return line;
    }

    private static String capital(String word) {
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }
}
