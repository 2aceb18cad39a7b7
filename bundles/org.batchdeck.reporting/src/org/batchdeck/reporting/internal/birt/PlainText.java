package org.batchdeck.reporting.internal.birt;

import java.util.Iterator;
import java.util.stream.Collectors;
import org.batchdeck.reporting.internal.Lettering;
import org.eclipse.birt.report.model.api.DesignElementHandle;
import org.eclipse.birt.report.model.api.LabelHandle;
import org.eclipse.birt.report.model.api.SlotHandle;
import org.eclipse.birt.report.model.api.TextDataHandle;
import org.eclipse.birt.report.model.api.activity.SemanticException;
import org.eclipse.birt.report.model.api.elements.DesignChoiceConstants;

/** Keeps the text that a design writes from being lost to the font, or taken for markup. */
final class PlainText {
    private PlainText() {}

    static void apply(DesignElementHandle element, Lettering lettering) throws SemanticException {
        if (element instanceof LabelHandle label && label.getText() != null) {
            label.setText(label.getText().lines().map(lettering::print).collect(Collectors.joining("\n")));
        }
        // Left to guess, BIRT reads a name that starts with <html> as a page, and runs the expressions in it.
        if (element instanceof TextDataHandle text && text.getContentType() == null) {
            text.setContentType(DesignChoiceConstants.TEXT_DATA_CONTENT_TYPE_PLAIN);
        }
        for (Iterator<?> slots = element.slotsIterator(); slots.hasNext(); ) {
            for (DesignElementHandle child : ((SlotHandle) slots.next()).getContents()) {
                apply(child, lettering);
            }
        }
    }
}
