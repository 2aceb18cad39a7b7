package org.batchdeck.ui.form;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.eclipse.swt.widgets.Shell;

/** The forms that create, modify and delete entities of one kind, singly or in bulk, made from the driver's schema. */
public record EntityEditor(Desk desk, Changes changes, Editing editing) {
    private static final String NAMES = "entity-names";

    /** For a table's selection: Edit and Delete. */
    public List<RowActions.Offer> offers(Supplier<List<String>> names) {
        return List.of(
                new RowActions.Offer(
                        "Edit…",
                        editing.whyNot(EditAction.Verb.MODIFY).orElse(null),
                        shell -> modify(shell, names.get())),
                new RowActions.Offer(
                        "Delete…",
                        editing.whyNot(EditAction.Verb.DELETE).orElse(null),
                        shell -> delete(shell, names.get())));
    }

    /** @param names reads the first field, in which one new entity or several are named */
    public void create(Shell parent, String namesHelp, Function<String, List<String>> names) {
        List<FormField> fields = new ArrayList<>(editing.settings(EditAction.Verb.CREATE).stream()
                .map(setting -> FormField.of(setting, editing.cluster(), desk.zone()))
                .toList());
        fields.addFirst(FormField.of(FormField.Kind.TEXT, NAMES, "Name", namesHelp)
                .on(fields.isEmpty() ? "" : fields.getFirst().page())
                .mandatory()
                .checkedBy(text -> names.apply(text).forEach(editing.schema().kind()::checkedName)));
        open(
                parent,
                "New " + editing.schema().noun(),
                editing.whyNot(EditAction.Verb.CREATE).orElse(""),
                fields,
                values -> {
                    Map<String, String> typed = new HashMap<>(values.byId());
                    typed.remove(NAMES);
                    typed.values().removeIf(String::isEmpty);
                    return actions(EditAction.Verb.CREATE, names.apply(values.text(NAMES)), typed, Map.of());
                });
    }

    /** Only the fields that are changed are sent, so each entity keeps the rest of its own. */
    public void modify(Shell parent, List<String> names) {
        String title = "Edit " + Words.named(editing.schema().noun(), names);
        FormDialog.start(parent, desk, title, "Reading the present values…", (none, progress) -> {
            List<Entity> entities = editing.entities(names);
            Map<String, String> seen = new HashMap<>();
            List<FormField> fields = editing.settings(EditAction.Verb.MODIFY).stream()
                    .map(setting -> field(setting, entities, seen))
                    .toList();
            return Errand.Result.closing(() -> open(
                    parent,
                    title,
                    names.size() > 1 ? "Only the fields that you change are set." : "",
                    fields,
                    values -> actions(EditAction.Verb.MODIFY, names, changed(fields, values), seen)));
        });
    }

    public void delete(Shell parent, List<String> names) {
        new ChangeDialog(desk, changes, editing.cluster())
                .open(
                        parent,
                        "Delete " + Words.named(editing.schema().noun(), names),
                        () -> List.of(changes.preview(
                                editing.cluster(), actions(EditAction.Verb.DELETE, names, Map.of(), Map.of()))));
    }

    private List<Action> actions(
            EditAction.Verb verb, List<String> names, Map<String, String> typed, Map<String, String> seen) {
        return editing.actions(verb, names, typed, seen, ZonedDateTime.now(desk.zone()));
    }

    private void open(
            Shell parent,
            String title,
            String remark,
            List<FormField> fields,
            Function<FormValues, List<Action>> actions) {
        List<String> lacking = editing.schema().lacking().entrySet().stream()
                .filter(entry -> fields.stream()
                        .noneMatch(field -> field.id().equals(entry.getKey().id())))
                .map(entry -> entry.getKey().description().label() + ": " + entry.getValue())
                .sorted()
                .toList();
        FormDialog.of(parent, desk, title, ("On cluster " + editing.cluster().name() + ". " + remark).strip(), fields)
                .open(
                        "Continue",
                        lacking.isEmpty()
                                ? Map.of()
                                : Map.of("Not Available Here", values -> Aid.Advice.saying(lacking, null)),
                        (values, progress) -> new ChangeDialog(desk, changes, editing.cluster())
                                .plan(actions.apply(values), progress));
    }

    /** @param seen gets the value, if all of the entities have the same */
    private FormField field(Setting setting, List<Entity> entities, Map<String, String> seen) {
        FormField field = FormField.of(setting, editing.cluster(), desk.zone());
        ValueForm form = setting.description().form();
        String value = entities.getFirst().value(setting);
        if (!entities.stream().allMatch(entity -> setting.same(value, entity.value(setting)))) {
            FormField open = form == ValueForm.FLAG
                    ? field.entered(FormField.Kind.CHOICE).offeringOrNone(List.of(ValueForm.YES, ValueForm.NO))
                    : field;
            return open.helping("Their values differ. " + field.help());
        }
        seen.put(setting.id(), value);
        Entity.Inherited inherited =
                entities.size() == 1 ? entities.getFirst().inherited().get(setting.id()) : null;
        String help = value.isEmpty() && inherited != null
                ? "Inherited from " + inherited.from() + ": " + form.typed(inherited.value(), desk.zone()) + ". "
                        + field.help()
                : field.help();
        return field.helping(help)
                .startingAs(form == ValueForm.FLAG && value.equals(ValueForm.NO) ? "" : form.typed(value, desk.zone()));
    }

    private static Map<String, String> changed(List<FormField> fields, FormValues values) {
        return fields.stream()
                .filter(field -> !values.text(field.id()).equals(field.initial().strip()))
                .collect(Collectors.toMap(
                        FormField::id,
                        field -> field.kind() == FormField.Kind.FLAG
                                ? values.optional(field.id()).orElse(ValueForm.NO)
                                : values.text(field.id())));
    }
}
