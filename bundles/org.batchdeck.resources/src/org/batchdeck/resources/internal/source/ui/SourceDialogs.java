package org.batchdeck.resources.internal.source.ui;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.source.Source;
import org.batchdeck.connector.source.SourceKind;
import org.batchdeck.connector.source.SourceList;
import org.batchdeck.connector.source.Sources;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** The forms that add, edit and remove a source, made from the settings that its kind describes. */
record SourceDialogs(Desk desk, Cluster cluster) {
    private static final String NAME = "name";
    private static final String TYPE = "type";

    RowActions.Offer adding() {
        return new RowActions.Offer("Add Source…", Sources.whyNone(cluster).orElse(null), this::add);
    }

    void edit(Shell parent, Source old) {
        SourceKind<?> kind = list().kind(old.kind());
        FormDialog.open(
                parent,
                desk,
                "Edit Source " + old.name(),
                purpose(),
                fields(kind, old.settings()).toList(),
                "Save",
                (values, progress) -> save(old, list().with(old, typed(kind, values)), progress));
    }

    void remove(Shell parent, Source old) {
        FormDialog.open(
                parent,
                desk,
                "Remove Source " + old.name(),
                "It is no longer read for " + cluster.name() + ". What was recorded of it stays.",
                List.of(),
                "Remove",
                replacing(old, null));
    }

    private void add(Shell parent) {
        List<FormField> fields = new ArrayList<>(List.of(
                FormField.of(FormField.Kind.TEXT, NAME, "Name", "Its rows and their history go by this name.")
                        .mandatory()
                        .checkedBy(Source::checkedName),
                FormField.of(FormField.Kind.CHOICE, TYPE, "Type", "What it is.")
                        .offering(list().kinds().stream().map(SourceKind::title).toList())));
        list().kinds()
                .forEach(kind -> fields(kind, Map.of())
                        // What is on further pages has a default, and is left to Edit.
                        .filter(field -> field.page()
                                .equals(kind.settings().getFirst().description().section()))
                        .map(field -> field.on("")
                                .shownWhen(values -> values.text(TYPE).equals(kind.title())))
                        .forEach(fields::add));
        FormDialog.open(parent, desk, "Add Source", purpose(), fields, "Add", (values, progress) -> {
            SourceKind<?> kind = Words.choose(TYPE, values.text(TYPE), list().kinds(), SourceKind::title);
            return save(
                    null,
                    list().with(new Source(values.text(NAME), kind.id(), Map.of()), typed(kind, values)),
                    progress);
        });
    }

    private Errand.Result save(@Nullable Source old, Source wanted, Errand.Progress progress) {
        list().admit(old, wanted);
        progress.at("Asking " + wanted.name() + "…");
        try {
            cluster.sources().ask(wanted);
        } catch (Fault fault) {
            return new Errand.Result(
                    List.of(fault.sentence()), () -> {}, Map.of("Save Anyway", replacing(old, wanted)), true);
        }
        return replacing(old, wanted).run(new FormValues(Map.of()), progress);
    }

    private Errand replacing(@Nullable Source old, @Nullable Source wanted) {
        return (values, progress) -> {
            progress.committing("Saving…");
            list().replace(old, wanted);
            cluster.refresh();
            return Errand.Result.closing(() -> desk.announce(Desk.Change.DATA));
        };
    }

    private Stream<FormField> fields(SourceKind<?> kind, Map<String, String> values) {
        return kind.settings().stream().map(setting -> {
            FormField plain = FormField.of(setting, cluster, desk.zone());
            FormField field = new FormField(
                            idOf(kind, setting),
                            plain.label(),
                            plain.help(),
                            plain.kind(),
                            setting.description().section(),
                            setting.description()
                                    .form()
                                    .typed(values.getOrDefault(setting.id(), setting.usual()), desk.zone()),
                            plain.choices(),
                            plain.rules())
                    .checkedBy(text -> kind.check(setting, setting.normal(text, ZonedDateTime.now(desk.zone()))));
            return setting.equals(kind.settings().getFirst()) ? field.mandatory() : field;
        });
    }

    private static Map<String, String> typed(SourceKind<?> kind, FormValues values) {
        return kind.settings().stream()
                .collect(Collectors.toMap(Setting::id, setting -> values.text(idOf(kind, setting))));
    }

    private static String idOf(SourceKind<?> kind, Setting setting) {
        return kind.id() + "." + setting.id();
    }

    private String purpose() {
        return "For cluster " + cluster.name()
                + ". It is read where the scheduler's commands run, and tried before it is saved.";
    }

    private SourceList list() {
        return cluster.sources().list();
    }
}
