package org.batchdeck.policies.internal.setting.ui;

import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.policies.internal.trial.Scenario;
import org.batchdeck.policies.internal.trial.TrialOrder;
import org.batchdeck.policies.internal.trial.Trials;
import org.batchdeck.policies.internal.trial.ui.WhatIfView;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Aid;
import org.batchdeck.ui.form.FormDialog;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Where every editor's "Try on Last Month" leads: to the What If view, which takes the edit over. */
@Component(service = Trying.class)
public final class Trying {
    static final String LABEL = "Try on Last Month";
    private final Trials trials;

    @Activate
    public Trying(@Reference Trials trials) {
        this.trials = trials;
    }

    /** @param edited as typed, by a trial's keys; an empty value unsets */
    void onLastMonth(FormDialog editor, Desk desk, Cluster cluster, Map<String, String> edited) {
        editor.consult(values -> {
            if (edited.isEmpty()) {
                throw Fault.badInput("Change a setting first, so that there is something to compare.");
            }
            Scenario scenario = Scenario.usual(cluster).with(edited);
            // A wrong value is told here, where it can be mended.
            trials.open(TrialOrder.of(scenario.request(cluster, desk.zone())), share -> {});
            desk.later(editor.shell(), () -> {
                if (!desk.cluster().name().equals(cluster.name())) {
                    throw Fault.failed("Switch back to " + cluster.name() + " first.");
                }
                WhatIfView.open(desk, scenario);
                editor.shell().close();
            });
            return Aid.Advice.saying(List.of(), null);
        });
    }
}
