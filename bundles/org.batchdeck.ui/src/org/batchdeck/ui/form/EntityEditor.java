package org.batchdeck.ui.form;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Mentions;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.eclipse.swt.widgets.Shell;

/** The forms that create, modify and delete entities of one kind, singly or in bulk, made from the driver's schema. */
public record EntityEditor(Desk desk, Changes changes, Editing editing) {
    private static final String NAMES = "entity-names";

    /** Stands in a field whose value differs among the entities, so that emptying it unsets them all. */
    private static final String VARIOUS = "(various)";

    /** A longer drop-down is slow to fill, and slower to use than typing. */
    private static final int MOST_SUGGESTED = 500;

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
        String title = "New " + editing.schema().noun();
        if (editing.whyNot(EditAction.Verb.CREATE).orElse(null) instanceof String why) {
            FormDialog.start(
                    parent,
                    desk,
                    title,
                    place(),
                    (values, progress) -> new Errand.Result(List.of(why), () -> {}, Map.of()));
            return;
        }
        List<FormField> fields = new ArrayList<>(editing.settings(EditAction.Verb.CREATE).stream()
                .map(this::blank)
                .toList());
        fields.addFirst(FormField.of(FormField.Kind.TEXT, NAMES, "Name", namesHelp)
                .on(fields.isEmpty() ? "" : fields.getFirst().page())
                .mandatory()
                .checkedBy(text -> names.apply(text).forEach(editing.schema().kind()::checkedName)));
        open(FormDialog.of(parent, desk, title, place(), fields), fields, values -> {
            Map<String, String> typed = new HashMap<>(values.byId());
            typed.remove(NAMES);
            typed.values().removeIf(String::isEmpty);
            return actions(EditAction.Verb.CREATE, names.apply(values.text(NAMES)), typed, Map.of());
        });
    }

    /** Only the fields that are changed are sent, so each entity keeps the rest of its own. */
    public void modify(Shell parent, List<String> names) {
        String title = "Edit " + editing.schema().named(names);
        FormDialog.start(parent, desk, title, "Reading the present values…", (none, progress) -> {
            List<Entity> entities = editing.entities(names);
            Map<String, String> seen = new HashMap<>();
            List<FormField> fields = editing.settings(EditAction.Verb.MODIFY).stream()
                    .map(setting -> field(setting, entities, seen))
                    .toList();
            return Errand.Result.closing(() -> open(
                    FormDialog.of(
                                    parent,
                                    desk,
                                    title,
                                    place() + (names.size() > 1 ? " Only the fields that you change are set." : ""),
                                    fields)
                            .markingChanges(),
                    fields,
                    values -> actions(EditAction.Verb.MODIFY, names, changed(fields, values), seen)));
        });
    }

    /** It opens on a read-only connection too, since its extras may be of use without saving. */
    public void modify(Shell parent, List<String> names, Excerpt excerpt) {
        FormDialog.start(parent, desk, excerpt.title(), "Reading the present values…", (none, progress) -> {
            List<Entity> entities = editing.entities(names);
            Map<String, String> seen = new HashMap<>();
            List<FormField> fields = editing.settings(EditAction.Verb.MODIFY).stream()
                    .flatMap(setting ->
                            excerpt
                                    .pageOf()
                                    .apply(setting)
                                    .map(page ->
                                            orUsual(setting, entities, seen).on(page))
                                    .stream())
                    .toList();
            return Errand.Result.closing(() -> {
                String purpose = place()
                        + editing.whyNot(EditAction.Verb.MODIFY)
                                .map(why -> " " + why)
                                .orElse("");
                FormDialog dialog = FormDialog.of(parent, desk, excerpt.title(), purpose, fields)
                        .markingChanges();
                excerpt.extras().accept(new Excerpt.Draft(dialog, () -> changed(fields, dialog.values())));
                open(dialog, Map.of(), values -> actions(EditAction.Verb.MODIFY, names, changed(fields, values), seen));
            });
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

    private String place() {
        return "On cluster " + editing.cluster().name() + ".";
    }

    private void open(FormDialog dialog, List<FormField> fields, Function<FormValues, List<Action>> actions) {
        List<String> lacking = editing.schema().lacking().entrySet().stream()
                .filter(entry -> fields.stream()
                        .noneMatch(field -> field.id().equals(entry.getKey().id())))
                .map(entry -> entry.getKey().description().label() + ": " + entry.getValue())
                .sorted()
                .toList();
        open(
                dialog,
                lacking.isEmpty() ? Map.of() : Map.of("Not Available Here", values -> Aid.Advice.saying(lacking, null)),
                actions);
    }

    private void open(FormDialog dialog, Map<String, Aid> aids, Function<FormValues, List<Action>> actions) {
        dialog.open(
                "Continue",
                aids,
                (values, progress) ->
                        new ChangeDialog(desk, changes, editing.cluster()).plan(actions.apply(values), progress));
        dialog.offer(this::suggestions);
    }

    /** One that names others is a drop-down, which {@link #suggestions} fills. */
    private FormField blank(Setting setting) {
        FormField field = FormField.of(setting, editing.cluster(), desk.zone());
        if (setting.description().form() == ValueForm.TEXT) {
            return field.entered(FormField.Kind.LINES);
        }
        return kindNamedBy(setting).isEmpty()
                ? field
                : field.entered(
                                setting.description().form() == ValueForm.NAMES
                                        ? FormField.Kind.NAMES
                                        : FormField.Kind.TEXT)
                        .offering(List.of(""));
    }

    private Optional<String> kindNamedBy(Setting setting) {
        return Mentions.kindOf(
                setting,
                editing.cluster().driver().stream()
                        .flatMap(driver -> driver.schemas().stream())
                        .filter(schema -> !(schema.kind() instanceof Equipment))
                        .map(schema -> schema.kind().id())
                        .toList());
    }

    private Map<String, List<String>> suggestions() {
        Map<String, List<String>> byId = new HashMap<>();
        for (Setting setting : editing.settings(EditAction.Verb.CREATE)) {
            kindNamedBy(setting)
                    .map(kind -> Mentions.namesOf(kind, editing.cluster()))
                    .ifPresent(names -> byId.put(setting.id(), names.size() > MOST_SUGGESTED ? List.of() : names));
        }
        return byId;
    }

    private FormField orUsual(Setting setting, List<Entity> entities, Map<String, String> seen) {
        String usual = setting.usual();
        FormField field = field(
                setting,
                entities.stream()
                        .map(one -> one.value(setting).isEmpty()
                                ? new Entity(one.name(), Map.of(setting.id(), usual), one.inherited())
                                : one)
                        .toList(),
                seen);
        return usual.isEmpty() || entities.stream().allMatch(one -> setting.same(one.value(setting), usual))
                ? field
                : field.helping(field.help() + " Usually "
                        + setting.description().form().typed(usual, desk.zone()) + ".");
    }

    /** @param seen gets the value, if all of the entities have the same */
    private FormField field(Setting setting, List<Entity> entities, Map<String, String> seen) {
        FormField field = blank(setting);
        ValueForm form = setting.description().form();
        String value = entities.getFirst().value(setting);
        if (!entities.stream().allMatch(entity -> setting.same(value, entity.value(setting)))) {
            return switch (form) {
                case FLAG ->
                    field.entered(FormField.Kind.CHOICE).offering(List.of(VARIOUS, ValueForm.YES, ValueForm.NO));
                case CHOICE ->
                    field.offering(Stream.concat(Stream.of(VARIOUS), field.choices().stream())
                                    .toList())
                            .startingAs(VARIOUS);
                case CHOICES -> field.helping("Their values differ. " + field.help());
                default ->
                    field.startingAs(VARIOUS).checkedBy(text -> {
                        if (text.contains(VARIOUS)) {
                            throw Fault.badInput("Replace " + VARIOUS + " with the value for all of them.");
                        }
                        field.rules().check().accept(text);
                    });
            };
        }
        seen.put(setting.id(), value);
        Entity.Inherited inherited =
                entities.size() == 1 ? entities.getFirst().inherited().get(setting.id()) : null;
        String help = value.isEmpty() && inherited != null
                ? "Inherited from " + inherited.from() + ": " + form.typed(inherited.value(), desk.zone()) + ". "
                        + field.help()
                : editing.schema().setting(setting.id()).isEmpty()
                        ? "Kept by Batchdeck. " + field.help()
                        : field.help(); // A drop-down cannot show a value that is not among its choices, and would
        // then count as changed.
        FormField offered = form == ValueForm.CHOICE && !field.choices().contains(value)
                ? field.offering(Stream.concat(field.choices().stream(), Stream.of(value))
                        .toList())
                : field;
        return offered.helping(help)
                .startingAs(form == ValueForm.FLAG && value.equals(ValueForm.NO) ? "" : form.typed(value, desk.zone()));
    }

    private static Map<String, String> changed(List<FormField> fields, FormValues values) {
        return fields.stream()
                .filter(field -> field.isChangedBy(values.text(field.id())))
                .collect(Collectors.toMap(
                        FormField::id,
                        field -> field.kind() == FormField.Kind.FLAG
                                ? values.optional(field.id()).orElse(ValueForm.NO)
                                : values.text(field.id())));
    }
}
