package org.batchdeck.organization.internal.charge.ui;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.organization.internal.charge.Rate;
import org.batchdeck.organization.internal.charge.RateSetting;
import org.batchdeck.organization.internal.charge.RuleSetting;
import org.batchdeck.organization.internal.charge.Rules;
import org.batchdeck.organization.internal.charge.TariffDatasets;
import org.batchdeck.organization.internal.charge.TariffEdits;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.RowActions.Offer;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.FormField;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What can be done to rates and rules. */
public final class TariffActions {
    private TariffActions() {}

    private static Offer deleting(Table rows, Desk desk, Changes changes, TariffEdits edits) {
        List<String> ids = IntStream.range(0, rows.size())
                .mapToObj(row -> String.valueOf(rows.value(row, "id")))
                .toList();
        return new Offer(
                "Delete…",
                Changes.locked(edits.cluster()).orElse(null),
                shell -> new ChangeDialog(desk, changes, edits.cluster()).open(shell, edits.delete(ids)));
    }

    @Component
    public static final class OfRates implements RowActions {
        private final Changes changes;
        private final Documents documents;

        @Activate
        public OfRates(@Reference Changes changes, @Reference Documents documents) {
            this.changes = changes;
            this.documents = documents;
        }

        @Override
        public String dataset() {
            return TariffDatasets.RATES;
        }

        @Override
        public List<Offer> general(Desk desk) {
            KeptForms forms = new KeptForms(desk, changes);
            return List.of(
                    forms.offerAfter(
                            "New Rate…",
                            cluster -> TariffEdits.of(documents, cluster),
                            edits -> form(
                                    forms,
                                    "",
                                    edits,
                                    null,
                                    Map.of(
                                            RateSetting.FROM,
                                            LocalDate.now(edits.seen().zone()).toString()))),
                    forms.offerAfter(
                            "Currency…",
                            cluster -> TariffEdits.of(documents, cluster),
                            edits -> forms.offer(
                                    "",
                                    "Currency and Time Zone",
                                    "Neither can change once a month is closed.",
                                    List.of(
                                            FormField.of(
                                                            FormField.Kind.TEXT,
                                                            "currency",
                                                            "Currency",
                                                            "A code such as EUR, or a word such as credits.")
                                                    .mandatory()
                                                    .startingAs(edits.seen().currency()),
                                            FormField.of(
                                                            FormField.Kind.TEXT,
                                                            "zone",
                                                            "Time zone",
                                                            "Where days and months begin, such as Europe/Berlin.")
                                                    .mandatory()
                                                    .checkedBy(Moments::zone)
                                                    .startingAs(
                                                            edits.seen().zone().getId())),
                                    values -> edits.currency(values.text("currency"), values.text("zone")))));
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            if (!(rows.source(0) instanceof TariffDatasets.Row<?> row && row.entry() instanceof Rate rate)) {
                return List.of();
            }
            TariffEdits edits = new TariffEdits(documents, desk.cluster(), row.tariff());
            KeptForms forms = new KeptForms(desk, changes);
            Offer delete = deleting(rows, desk, changes, edits);
            Settings<RateSetting> next = rate.settings()
                    .with(
                            RateSetting.FROM,
                            YearMonth.now(row.tariff().zone())
                                    .plusMonths(1)
                                    .atDay(1)
                                    .toString())
                    .with(RateSetting.UNTIL, "");
            return rows.size() > 1
                    ? List.of(delete)
                    : List.of(
                            form(forms, "New Prices…", edits, null, next.values()),
                            form(
                                    forms,
                                    "Correct…",
                                    edits,
                                    rate.id(),
                                    rate.settings().values()),
                            delete);
        }

        private static Offer form(
                KeptForms forms,
                String label,
                TariffEdits edits,
                @Nullable String old,
                Map<RateSetting, String> values) {
            List<FormField> fields = Stream.of(RateSetting.values())
                    .map(setting -> {
                        FormField field = FormField.of(
                                        setting, edits.cluster(), edits.seen().zone())
                                .startingAs(values.getOrDefault(setting, ""));
                        return setting == RateSetting.FROM ? field.mandatory() : field;
                    })
                    .toList();
            return forms.offer(
                    label,
                    old == null ? "New Rate" : "Correct Rate " + old,
                    "Prices are in " + edits.seen().currency() + "; an empty one is left to a more general rate."
                            + (old == null ? "" : " A correction also changes past charges."),
                    fields,
                    typed -> edits.replace(old, typed.typed(RateSetting.class)));
        }
    }

    @Component
    public static final class OfRules implements RowActions {
        private final Changes changes;
        private final Documents documents;

        @Activate
        public OfRules(@Reference Changes changes, @Reference Documents documents) {
            this.changes = changes;
            this.documents = documents;
        }

        @Override
        public String dataset() {
            return TariffDatasets.RULES;
        }

        @Override
        public List<Offer> general(Desk desk) {
            KeptForms forms = new KeptForms(desk, changes);
            return List.of(forms.offerAfter("New Rules…", cluster -> TariffEdits.of(documents, cluster), edits -> {
                LocalDate day = YearMonth.now(edits.seen().zone()).plusMonths(1).atDay(1);
                return form(
                        forms,
                        "",
                        edits,
                        new Rules(edits.seen().rulesOn(day).settings().with(RuleSetting.FROM, day.toString())),
                        true);
            }));
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            if (rows.size() > 1
                    || !(rows.source(0) instanceof TariffDatasets.Row<?> row
                            && row.entry() instanceof Rules rules
                            && rules.settings().has(RuleSetting.FROM))) {
                return List.of();
            }
            TariffEdits edits = new TariffEdits(documents, desk.cluster(), row.tariff());
            return List.of(
                    form(new KeptForms(desk, changes), "Correct…", edits, rules, false),
                    deleting(rows, desk, changes, edits));
        }

        private static Offer form(KeptForms forms, String label, TariffEdits edits, Rules rules, boolean fresh) {
            ZoneId zone = edits.seen().zone();
            String day = rules.settings().text(RuleSetting.FROM).orElseThrow();
            List<FormField> fields = Stream.of(RuleSetting.values())
                    .filter(setting -> fresh || setting != RuleSetting.FROM)
                    .map(setting -> {
                        FormField field =
                                FormField.of(setting, edits.cluster(), zone).on("");
                        return switch (setting) {
                            case FROM -> field.mandatory().startingAs(day);
                            case MEMORY_PER_CORE ->
                                field.startingAs(ValueForm.SIZE.typed(
                                                rules.settings().text(setting).orElse(""), zone))
                                        .shownWhen(values -> values.text(RuleSetting.BASIS.id())
                                                .equals("processor-equivalent"));
                            default ->
                                field.startingAs(rules.choice(setting))
                                        .offering(setting.description().choices());
                        };
                    })
                    .toList();
            return forms.offer(
                    label,
                    fresh ? "New Rules" : "Correct the Rules from " + day,
                    "They say how usage is charged, until the next rules begin.",
                    fields,
                    values -> {
                        Map<RuleSetting, String> typed = new HashMap<>(values.typed(RuleSetting.class));
                        typed.putIfAbsent(RuleSetting.FROM, day);
                        return edits.rules(typed);
                    });
        }
    }
}
