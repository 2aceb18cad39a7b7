package org.batchdeck.connector.change;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.config.FileEdit;
import org.jspecify.annotations.Nullable;

/**
 * What a plan comes to besides its commands, for a scheduler whose live state and configuration files can differ.
 *
 * @param edits what makes the change last
 * @param written whether the plan's steps write those edits; if not, they are only offered
 * @param fleeting the ids of the settings that a reconfigure would reset while the edits are not written, by item. The action's
 *     kind among them says that the very creation or deletion would be undone.
 * @param instead what is really done, where the scheduler needs more or other values; it is read back and undone
 * @param alsoUndoing takes back what the change does to other items
 */
public record Effects(
        List<FileEdit> edits,
        boolean written,
        Map<String, Set<String>> fleeting,
        Reload reload,
        @Nullable Action instead,
        List<Action> alsoUndoing) {
    public static final Effects NONE = new Effects(List.of(), false, Map.of(), Reload.NONE, null, List.of());

    /** What the scheduler does with its files. */
    public enum Reload {
        NONE,
        /** It reads them again, and the plan's own warnings name the live changes that this discards. */
        NOW,
        /** The change waits for a restart, and so cannot be read back. */
        AT_RESTART
    }
}
