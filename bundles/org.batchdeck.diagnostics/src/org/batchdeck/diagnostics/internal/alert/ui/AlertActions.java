package org.batchdeck.diagnostics.internal.alert.ui;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.alert.Acknowledgement;
import org.batchdeck.diagnostics.internal.alert.Alert;
import org.batchdeck.diagnostics.internal.alert.Alerts;
import org.batchdeck.diagnostics.internal.alert.AlertsDataset;
import org.batchdeck.diagnostics.internal.alert.Handling;
import org.batchdeck.diagnostics.internal.alert.PresentDatasets;
import org.batchdeck.diagnostics.internal.alert.RulesDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The buttons of the tables of alerts, silences and rules. */
public final class AlertActions {
    private AlertActions() {}

    abstract static class Offering implements RowActions {
        private final String dataset;
        private final Alerts alerts;
        private final Changes changes;

        Offering(String dataset, Alerts alerts, Changes changes) {
            this.dataset = dataset;
            this.alerts = alerts;
            this.changes = changes;
        }

        @Override
        public final String dataset() {
            return dataset;
        }

        final Asking asking(Desk desk) {
            return new Asking(alerts, changes, desk);
        }

        static List<String> idsIn(Table rows) {
            return IntStream.range(0, rows.size())
                    .mapToObj(row -> String.valueOf(rows.value(row, "id")))
                    .toList();
        }
    }

    /** Open leads to the nodes, jobs or queues that an alert is about. */
    @Component(service = RowActions.class)
    public static final class OfAlerts extends Offering {
        @Activate
        public OfAlerts(@Reference Alerts alerts, @Reference Changes changes) {
            super(AlertsDataset.ID, alerts, changes);
        }

        @Override
        public List<Offer> general(Desk desk) {
            return List.of(asking(desk).silencing("New Silence…", List.of()));
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            Asking asking = asking(desk);
            List<Alert> chosen = AlertsDataset.alertsIn(rows);
            List<String> ids = idsIn(rows);
            Optional<Runnable> show =
                    Optional.ofNullable(desk.follower(chosen.getFirst().words().rows()));
            Optional<Acknowledgement> earlier =
                    Optional.ofNullable(chosen.getFirst().acknowledgement());
            return List.of(
                    new Offer(
                            OPEN,
                            chosen.size() > 1
                                    ? "Alerts are opened one at a time."
                                    : show.isEmpty() ? "It has no rows to show." : null,
                            shell -> show.ifPresent(Runnable::run)),
                    asking.direct(
                            "Take Action…",
                            chosen.stream().allMatch(alert -> alert.words().action() != null)
                                    ? null
                                    : "There is no action to take; follow the advice.",
                            handling -> chosen.stream()
                                    .map(alert -> handling.alerts().remedy(handling.cluster(), alert))
                                    .toList()),
                    asking.form(
                            "Acknowledge…",
                            null,
                            "Acknowledge " + Words.named("alert", ids),
                            List.of(
                                    asking.field(Handling.NOTE)
                                            .startingAs(earlier.map(Acknowledgement::note)
                                                    .orElse("")),
                                    asking.field(Handling.TICKET)
                                            .startingAs(earlier.map(Acknowledgement::ticket)
                                                    .orElse(""))),
                            (handling, values) -> handling.acknowledging(
                                    ids, values.text(Handling.NOTE.id()), values.text(Handling.TICKET.id()))),
                    asking.direct(
                            "Reopen…",
                            chosen.stream().allMatch(alert -> alert.acknowledgement() != null)
                                    ? null
                                    : "Only an acknowledged alert can be reopened.",
                            handling -> List.of(handling.reopening(ids))),
                    asking.silencing("Silence…", ids),
                    asking.direct(
                            "End Silence…",
                            chosen.stream().allMatch(alert -> alert.silencedUntil() != null)
                                    ? null
                                    : "It is not silenced.",
                            handling -> List.of(handling.unsilencing(ids))));
        }
    }

    /** A silence is not edited, but ended and made anew. */
    @Component(service = RowActions.class)
    public static final class OfSilences extends Offering {
        @Activate
        public OfSilences(@Reference Alerts alerts, @Reference Changes changes) {
            super(PresentDatasets.Silences.ID, alerts, changes);
        }

        @Override
        public List<Offer> general(Desk desk) {
            return List.of(asking(desk).silencing("New Silence…", List.of()));
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            return List.of(
                    asking(desk).direct("End Silence…", null, handling -> List.of(handling.unsilencing(idsIn(rows)))));
        }
    }

    /** A rule's form is made from its thresholds. */
    @Component(service = RowActions.class)
    public static final class OfRules extends Offering {
        @Activate
        public OfRules(@Reference Alerts alerts, @Reference Changes changes) {
            super(RulesDataset.ID, alerts, changes);
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            Asking asking = asking(desk);
            List<RulesDataset.Row> chosen = IntStream.range(0, rows.size())
                    .mapToObj(row -> (RulesDataset.Row) rows.source(row))
                    .toList();
            RulesDataset.Row first = chosen.getFirst();
            List<Property> thresholds = first.rule().thresholds();
            return List.of(
                    asking.form(
                            "Edit Thresholds…",
                            chosen.size() > 1
                                    ? "Rules are edited one at a time."
                                    : thresholds.isEmpty() ? "It has no thresholds." : null,
                            first.rule().title(),
                            thresholds.stream()
                                    .map(one -> asking.field(one)
                                            .startingAs(first.typed(one))
                                            .helping(one.description().help()
                                                    + (one.usual().isEmpty()
                                                            ? ""
                                                            : " Empty is "
                                                                    + one.description()
                                                                            .form()
                                                                            .typed(one.usual(), desk.zone())
                                                                    + ".")))
                                    .toList(),
                            (handling, values) -> handling.tuning(
                                    first.rule().id(),
                                    thresholds.stream()
                                            .collect(Collectors.toMap(Property::id, one -> values.text(one.id()))))),
                    asking.direct(
                            "Switch Off…",
                            chosen.stream().allMatch(row -> row.tuning().off()) ? "It is off." : null,
                            handling -> List.of(handling.switching(idsIn(rows), false))),
                    asking.direct(
                            "Switch On…",
                            chosen.stream().anyMatch(row -> row.tuning().off()) ? null : "It is on.",
                            handling -> List.of(handling.switching(idsIn(rows), true))));
        }
    }
}
