package org.batchdeck.connector.change;

import java.util.List;
import org.batchdeck.connector.model.Snapshot;

/** An action whose commands are the same for every scheduler, so that no driver is asked. */
public interface OwnAction extends Action {
    Plan plan(Snapshot before);

    @Override
    default List<String> needs() {
        return List.of();
    }
}
