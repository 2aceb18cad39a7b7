package org.batchdeck.reporting.internal.birt;

import java.util.Iterator;
import java.util.stream.Collectors;
import org.batchdeck.reporting.internal.Lettering;
import org.eclipse.birt.core.exception.BirtException;
import org.eclipse.birt.report.model.api.DesignElementHandle;
import org.eclipse.birt.report.model.api.ErrorDetail;
import org.eclipse.birt.report.model.api.ExtendedItemHandle;
import org.eclipse.birt.report.model.api.LabelHandle;
import org.eclipse.birt.report.model.api.ReportDesignHandle;
import org.eclipse.birt.report.model.api.SlotHandle;
import org.eclipse.birt.report.model.api.TextDataHandle;
import org.eclipse.birt.report.model.api.elements.DesignChoiceConstants;
import org.eclipse.birt.report.model.api.elements.SemanticError;

/** Closes the gaps through which BIRT would lose or misread a part of a design without a word. */
final class Safeguards {
    private Safeguards() {}

    static void apply(ReportDesignHandle design, Lettering lettering) throws BirtException {
        guard(design, lettering);
        design.checkReport();
        for (Object found : design.getErrorList()) {
            // A component has no bindings until it is used. One that is really missing fails the run.
            if (found instanceof ErrorDetail error
                    && !SemanticError.DESIGN_EXCEPTION_MISSING_COLUMN_BINDING.equals(error.getErrorCode())) {
                throw new BirtException(error.getMessage());
            }
        }
    }

    private static void guard(DesignElementHandle element, Lettering lettering) throws BirtException {
        if (element instanceof LabelHandle label && label.getText() != null) {
            label.setText(label.getText().lines().map(lettering::print).collect(Collectors.joining("\n")));
        }
        // Left to guess, BIRT reads a name that starts with <html> as a page, and runs the expressions in it.
        if (element instanceof TextDataHandle text && text.getContentType() == null) {
            text.setContentType(DesignChoiceConstants.TEXT_DATA_CONTENT_TYPE_PLAIN);
        }
        if (element instanceof ExtendedItemHandle item) {
            // Fails for a kind of item that is not installed, which a run would skip.
            item.loadExtendedElement();
        }
        for (Iterator<?> slots = element.slotsIterator(); slots.hasNext(); ) {
            for (DesignElementHandle child : ((SlotHandle) slots.next()).getContents()) {
                guard(child, lettering);
            }
        }
    }
}
