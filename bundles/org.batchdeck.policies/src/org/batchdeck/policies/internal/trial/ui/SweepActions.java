package org.batchdeck.policies.internal.trial.ui;

import java.util.List;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.policies.internal.trial.Tradeoffs;
import org.batchdeck.policies.internal.trial.TrialTable;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Component;

/** Opens a run of the Sweep view in What If. */
@Component(service = RowActions.class)
public final class SweepActions implements RowActions {
    @Override
    public String dataset() {
        return TrialTable.SWEEP.dataset();
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        return rows.size() == 1 && rows.source(0) instanceof Tradeoffs.Run run
                ? List.of(new Offer(OPEN, null, shell -> WhatIfView.open(desk, run.scenario())))
                : List.of();
    }
}
