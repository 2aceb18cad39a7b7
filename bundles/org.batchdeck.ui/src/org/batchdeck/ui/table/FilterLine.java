package org.batchdeck.ui.table;

import java.util.function.Supplier;
import org.batchdeck.connector.dataset.Table;
import org.eclipse.jface.bindings.keys.KeyStroke;
import org.eclipse.jface.fieldassist.ContentProposal;
import org.eclipse.jface.fieldassist.ContentProposalAdapter;
import org.eclipse.jface.fieldassist.IContentProposal;
import org.eclipse.jface.fieldassist.TextContentAdapter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;

/** The text field above a table, with completion. */
public final class FilterLine {
    private FilterLine() {}

    public static Text create(Composite parent, Supplier<Table> table) {
        Text text = new Text(parent, SWT.SEARCH | SWT.ICON_SEARCH | SWT.ICON_CANCEL);
        text.setMessage("Filter: a word, column:value, column>number");
        text.setToolTipText(
                "Terms such as user:ana state:pending,running cores>64 -name:test*\nCtrl+Space completes; Enter moves to the rows.");
        ContentProposalAdapter completion = new ContentProposalAdapter(
                text,
                new TextContentAdapter(),
                (typed, caret) -> Completions.of(typed, table.get()).stream()
                        .map(found -> new ContentProposal(found.text(), found.label(), null))
                        .toArray(IContentProposal[]::new),
                KeyStroke.getInstance(SWT.CTRL, SWT.SPACE),
                new char[] {':', ','});
        completion.setProposalAcceptanceStyle(ContentProposalAdapter.PROPOSAL_REPLACE);
        completion.setPopupSize(new Point(280, 220));
        return text;
    }
}
