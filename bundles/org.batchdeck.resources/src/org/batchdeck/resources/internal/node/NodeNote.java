package org.batchdeck.resources.internal.node;

import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** What Batchdeck keeps of a node, as {@link Notes}, where the scheduler does not hold it. */
public enum NodeNote implements Setting {
    COMMENT("General", "Comment", ValueForm.LINE, "Any text on one line."),
    RACK("Place", "Rack", ValueForm.LINE, "Where the map shows it. Empty follows from its name."),
    SLOT("Place", "Slot", ValueForm.COUNT, "Its place in the rack, from 1 at the bottom."),
    SIZE("Place", "Size", ValueForm.COUNT, "How many slots it takes. By default 1."),
    TYPE("Description", "Type", ValueForm.NAME, "Such as compute or bigmem."),
    NETWORK("Description", "Network", ValueForm.LINE, "Such as InfiniBand HDR."),
    PROCESSOR_SPEED("Description", "Processor speed", ValueForm.DECIMAL, "In MHz, where the scheduler does not say.");

    private final Description description;

    NodeNote(String section, String label, ValueForm form, String help) {
        description = new Description(section, label, form, help, List.of());
    }

    @Override
    public Description description() {
        return description;
    }
}
