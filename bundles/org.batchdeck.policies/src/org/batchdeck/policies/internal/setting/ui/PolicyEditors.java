package org.batchdeck.policies.internal.setting.ui;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.edit.Editing;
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

/** The editor of each of {@link PolicySections}, made from the driver's schema. */
public record PolicyEditors(Desk desk, Editors editors) {
    private static final String GENERAL = "General";

    /** @param section one of {@link PolicySections} */
    public RowActions.Offer offer(String label, String section) {
        return new RowActions.Offer(
                label, PolicySchemas.whyNone(desk.cluster(), section).orElse(null), shell -> open(shell, section));
    }

    EntityEditor of(EntityKind kind) {
        return new EntityEditor(desk, editors.changes(), editors.of(desk.cluster(), kind, List.of()));
    }

    private void open(Shell shell, String section) {
        EntityEditor editor = of(PolicyKind.POLICY);
        editor.modify(
                shell,
                PolicyKind.POLICY.id(),
                new Excerpt("Edit policy: " + section, setting -> pageOf(setting, section), draft -> {
                    Editing editing = editor.editing();
                    draft.dialog().beside("Try on Last Month", () -> {
                        Map<String, String> typed = draft.typed().get();
                        desk.inBackground(
                                draft.dialog().shell(),
                                () -> PolicySchemas.normal(editing.schema(), typed, ZonedDateTime.now(desk.zone())),
                                edited -> Trying.onLastMonth(draft.dialog().shell(), desk, editing.cluster(), edited));
                    });
                    if (section.equals(PolicySections.PRIORITY)) {
                        new RerankPanel(draft, desk, editing);
                    }
                }));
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
