package org.batchdeck.workbench.internal.ui;

import java.util.Comparator;
import java.util.List;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** The row actions and editor pages of every installed area. */
@Component(service = InstalledActions.class)
public final class InstalledActions {
    private final List<RowActions> all;
    private final List<EditorPage> pages;

    @Activate
    public InstalledActions(
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<RowActions> actions,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<EditorPage> pages) {
        this.pages = pages.stream()
                .sorted(Comparator.comparingInt(EditorPage::order))
                .toList();
        all = List.copyOf(actions);
    }

    List<RowActions> all() {
        return all;
    }

    List<EditorPage> pagesOf(String dataset) {
        return pages.stream().filter(page -> page.dataset().equals(dataset)).toList();
    }
}
