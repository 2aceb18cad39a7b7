package org.batchdeck.ui.look;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.model.Tone;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.widgets.Composite;

/** Pages of which one shows, under a row of their names. A single page has no such row. */
public final class Pages {
    /** Follows the name of what has unsaved changes. */
    public static final String CHANGED = " •";

    private final Composite frame;
    private final Composite stack;
    private final StackLayout layout = new StackLayout();
    private final Map<String, Chip> tabs = new LinkedHashMap<>();
    private final Map<String, Composite> pages = new LinkedHashMap<>();

    public Pages(Composite parent, Look look, List<String> names) {
        frame = Grids.grid(parent, 1, 0, 6);
        Composite row = Grids.wide(new Composite(frame, SWT.NONE));
        RowLayoutFactory.fillDefaults().spacing(4).applyTo(row);
        Grids.show(row, names.size() > 1);
        stack = Grids.filling(new Composite(frame, SWT.NONE));
        stack.setLayout(layout);
        for (String name : names) {
            // The tab takes the focus, or a hidden field would pass it on, and a form would scroll the tabs away.
            tabs.put(name, Chip.button(row, look, name, () -> {
                Optional.ofNullable(tabs.get(name)).ifPresent(Chip::setFocus);
                show(name);
            }));
            pages.put(name, Grids.grid(stack, 1, 0, 0));
        }
        names.stream().findFirst().ifPresent(this::show);
    }

    public Composite control() {
        return frame;
    }

    public Composite page(String name) {
        return Objects.requireNonNull(pages.get(name), name);
    }

    public void show(String name) {
        tabs.forEach((other, tab) -> tab.setChosen(other.equals(name)));
        layout.topControl = page(name);
        stack.layout();
    }

    /** Marks the tabs of the pages on which something is wrong, or changed. */
    public void mark(Set<String> wrong, Set<String> changed) {
        tabs.forEach((name, tab) ->
                tab.text(name + (changed.contains(name) ? CHANGED : "")).tone(wrong.contains(name) ? Tone.BAD : null));
    }
}
