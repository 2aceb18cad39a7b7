package org.batchdeck.policies.internal.setting.ui;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.policies.internal.priority.ui.RerankPanel;
import org.batchdeck.policies.internal.setting.PolicySchemas;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.EntityEditor;
import org.batchdeck.ui.form.Excerpt;
import org.eclipse.swt.widgets.Shell;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The editors of each of {@link PolicySections}, and of a scheduler's own things, made from the driver's schemas. */
@Component(service = PolicyEditors.class)
public final class PolicyEditors {
    private static final String GENERAL = "General";

    private final Editors editors;
    private final Trying trying;

    @Activate
    public PolicyEditors(@Reference Editors editors, @Reference Trying trying) {
        this.editors = editors;
        this.trying = trying;
    }

    /** @param section one of {@link PolicySections} */
    public RowActions.Offer offer(Desk desk, String label, String section) {
        return new RowActions.Offer(
                label,
                PolicySchemas.whyNone(desk.cluster(), section).orElse(null),
                shell -> open(shell, desk, section));
    }

    RowActions.Offer creating(Desk desk, EntityKind kind) {
        EntityEditor editor = of(desk, kind);
        return new RowActions.Offer(
                "New…",
                editor.editing().whyNot(EditAction.Verb.CREATE).orElse(null),
                shell -> editor.create(shell, kind.namesHelp(), List::of));
    }

    /** Edit and Delete. */
    List<RowActions.Offer> offers(Desk desk, EntityKind kind, List<String> names) {
        EntityEditor editor = of(desk, kind);
        Excerpt whole = new Excerpt(
                "Edit " + editor.editing().schema().named(names),
                setting -> Optional.of(setting.description().section()),
                draft -> offerTrying(
                        draft,
                        desk,
                        editor.editing().cluster(),
                        names.stream().map(name -> kind.id() + "/" + name + "/").toList()));
        return List.of(
                new RowActions.Offer(
                        "Edit…",
                        editor.editing().schema().refusals().get(EditAction.Verb.MODIFY),
                        shell -> editor.modify(shell, names, whole)),
                editor.offers(() -> names).getLast());
    }

    private EntityEditor of(Desk desk, EntityKind kind) {
        return new EntityEditor(desk, editors.changes(), editors.of(desk.cluster(), kind, List.of()));
    }

    private void open(Shell shell, Desk desk, String section) {
        EntityEditor editor = of(desk, PolicyKind.POLICY);
        editor.modify(
                shell,
                List.of(PolicyKind.POLICY.id()),
                new Excerpt("Edit policy: " + section, setting -> pageOf(setting, section), draft -> {
                    offerTrying(draft, desk, editor.editing().cluster(), List.of(""));
                    if (section.equals(PolicySections.PRIORITY)) {
                        new RerankPanel(draft, desk, editor.editing());
                    }
                }));
    }

    /** @param prefixes what a trial's keys have before a setting's id, for each thing that is edited */
    private void offerTrying(Excerpt.Draft draft, Desk desk, Cluster cluster, List<String> prefixes) {
        draft.dialog().beside(Trying.LABEL, () -> {
            Map<String, String> edited = new TreeMap<>();
            draft.typed().get().forEach((id, text) -> prefixes.forEach(prefix -> edited.put(prefix + id, text)));
            trying.onLastMonth(draft.dialog(), desk, cluster, edited);
        });
    }

    private static Optional<String> pageOf(Setting setting, String section) {
        String whole = setting.description().section();
        return PolicySections.editorOf(setting).equals(section)
                ? Optional.of(
                        whole.equals(section)
                                ? GENERAL
                                : whole.substring(
                                        PolicySections.group(section, "").length()))
                : Optional.empty();
    }
}
