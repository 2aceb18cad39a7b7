package org.batchdeck.workbench.internal.ui;

import java.util.List;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** The row actions of every installed area. */
@Component(service = InstalledActions.class)
public final class InstalledActions {
    private final List<RowActions> all;

    @Activate
    public InstalledActions(@Reference(policyOption = ReferencePolicyOption.GREEDY) List<RowActions> actions) {
        all = List.copyOf(actions);
    }

    List<RowActions> all() {
        return all;
    }
}
