package org.batchdeck.diagnostics.internal.trigger.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.trigger.Events;
import org.batchdeck.diagnostics.internal.trigger.Trigger;
import org.batchdeck.diagnostics.internal.trigger.TriggerBook;
import org.batchdeck.diagnostics.internal.trigger.TriggerSetting;
import org.batchdeck.diagnostics.internal.trigger.Unattended;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.eclipse.swt.widgets.Shell;

/** The forms and previews that change one cluster's triggers. */
record TriggerForms(Desk desk, Changes changes, TriggerBook book, Events events) {
    private static final String NAME = "name";

    /** @param initial what the form starts with */
    RowActions.Offer creating(Settings<TriggerSetting> initial) {
        return offer("New Trigger…", shell -> {
            List<FormField> fields = new ArrayList<>(fields(initial));
            fields.addFirst(FormField.of(FormField.Kind.TEXT, NAME, "Name", "Letters, digits and _.@+-.")
                    .on(fields.getFirst().page())
                    .mandatory());
            open(shell, "New Trigger", fields, values -> book.creating(values.text(NAME), typed(values), events));
        });
    }

    RowActions.Offer switching() {
        return offer(
                "Unattended…",
                shell -> desk.inBackground(
                        shell,
                        book::switches,
                        seen -> open(
                                shell,
                                "Unattended Triggers",
                                Stream.of(Unattended.values())
                                        .map(one -> FormField.of(one, book.cluster(), desk.zone())
                                                .startingAs(seen.is(one) ? ValueForm.YES : ""))
                                        .toList(),
                                values -> book.switching(Stream.of(Unattended.values())
                                        .filter(one -> seen.is(one)
                                                != values.optional(one.id()).isPresent())
                                        .collect(Collectors.toMap(
                                                one -> one, one -> seen.is(one) ? ValueForm.NO : ValueForm.YES))))));
    }

    /** @param foreign whether some of the scheduler's own are selected too */
    List<RowActions.Offer> on(List<Trigger> chosen, boolean foreign) {
        String whyNot = foreign
                ? "The scheduler's own triggers are changed with its own commands."
                : Changes.locked(book.cluster()).orElse(null);
        String what = Words.named("trigger", chosen.stream().map(Trigger::name).toList());
        boolean enable = !foreign && chosen.stream().allMatch(Trigger::disabled);
        String verb = enable ? "Enable" : "Disable";
        return List.of(
                new RowActions.Offer(
                        "Edit…",
                        whyNot == null && chosen.size() > 1 ? "Triggers are edited one at a time." : whyNot,
                        shell -> open(
                                shell,
                                "Edit " + what,
                                fields(chosen.getFirst().settings()),
                                values -> book.modifying(chosen.getFirst(), typed(values), events))),
                new RowActions.Offer(
                        verb + "…",
                        whyNot,
                        preview(
                                verb + " " + what,
                                chosen,
                                one -> book.modifying(
                                        one, Map.of(TriggerSetting.DISABLED, enable ? "" : ValueForm.YES), events))),
                new RowActions.Offer(
                        "Allow Here…",
                        whyNot == null && !chosen.stream().allMatch(Trigger::needsConsent)
                                ? "Only an action or a program needs consent."
                                : whyNot,
                        preview("Allow " + what, chosen, book::allowing)),
                new RowActions.Offer("Delete…", whyNot, preview("Delete " + what, chosen, book::deleting)));
    }

    private RowActions.Offer offer(String label, Consumer<Shell> action) {
        return new RowActions.Offer(label, Changes.locked(book.cluster()).orElse(null), action);
    }

    private Consumer<Shell> preview(String title, List<Trigger> chosen, Function<Trigger, Action> action) {
        return shell -> new ChangeDialog(desk, changes, book.cluster())
                .open(
                        shell,
                        title,
                        () -> List.of(changes.preview(
                                book.cluster(), chosen.stream().map(action).toList())));
    }

    private void open(Shell shell, String title, List<FormField> fields, Function<FormValues, Action> action) {
        FormDialog.open(
                shell,
                desk,
                title,
                "On cluster " + book.cluster().name() + ". Its agent fires triggers.",
                fields,
                "Continue",
                (values, progress) ->
                        new ChangeDialog(desk, changes, book.cluster()).plan(List.of(action.apply(values)), progress));
    }

    private static Map<TriggerSetting, String> typed(FormValues values) {
        return Stream.of(TriggerSetting.values())
                .collect(Collectors.toMap(setting -> setting, setting -> values.text(setting.id())));
    }

    private List<FormField> fields(Settings<TriggerSetting> values) {
        return Stream.of(TriggerSetting.values())
                .map(setting -> {
                    ValueForm form = setting.description().form();
                    FormField field = FormField.of(setting, book.cluster(), desk.zone())
                            .startingAs(form.typed(values.text(setting).orElse(""), desk.zone()))
                            .shownWhen(others -> setting.applies(other -> others.text(other.id())));
                    return !setting.required()
                            ? field
                            : form == ValueForm.CHOICE
                                    ? field.offering(setting.description().choices())
                                    : field.mandatory();
                })
                .toList();
    }
}
