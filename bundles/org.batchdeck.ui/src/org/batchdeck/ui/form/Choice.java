package org.batchdeck.ui.form;

import java.util.List;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** A drop-down in a view's bar, which remembers what was chosen. */
public final class Choice {
    private final Chip chip;
    private String value;

    /** @param lead the words before the value, such as "By " */
    public Choice(Composite parent, Desk desk, String key, String lead, List<String> choices, Runnable changed) {
        String remembered = desk.memory().get(key, "");
        value = choices.contains(remembered) ? remembered : choices.getFirst();
        chip = Chip.menu(
                parent,
                desk.look(),
                lead + value,
                menu -> choices.forEach(choice -> menu.check(choice, choice.equals(value), () -> {
                    desk.memory().put(key, choice);
                    show(lead, choice);
                    changed.run();
                })));
    }

    public Control control() {
        return chip;
    }

    public String value() {
        return value;
    }

    private void show(String lead, String choice) {
        value = choice;
        chip.text(lead + choice);
    }
}
