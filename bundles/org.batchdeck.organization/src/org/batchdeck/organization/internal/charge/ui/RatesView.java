package org.batchdeck.organization.internal.charge.ui;

import jakarta.inject.Inject;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.organization.internal.charge.TariffDatasets;
import org.batchdeck.ui.DatasetView;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** The rates, above the rules by which they are applied. */
public final class RatesView implements RowView {
    private final DatasetView rates;

    @Inject
    public RatesView(Composite parent, MPart part, Desk desk, Datasets datasets) {
        SashForm both = Look.on(Ink.RAISED, new SashForm(parent, SWT.VERTICAL));
        rates = new DatasetView(both, desk, datasets.get(TariffDatasets.RATES), part.getElementId(), null);

        new DatasetView(both, desk, datasets.get(TariffDatasets.RULES), part.getElementId() + ".rules", null);
        both.setWeights(3, 2);
    }

    @Override
    public void showRows(String filter) {
        rates.showRows(filter);
    }

    @Focus
    public void focus() {
        rates.focus();
    }
}
