package org.batchdeck.connector.change;

import java.util.List;
import org.batchdeck.connector.config.Patch;

/** What comes before an action in the same change, and so is not yet in the snapshot or the files that it is planned from. */
public record Earlier(List<Action> actions, Patch patch) {
    public static final Earlier NOTHING = new Earlier(List.of(), Patch.of(List.of()));

    static Earlier of(List<Preview.Planned> planned) {
        return new Earlier(
                planned.stream().map(Preview.Planned::agreed).toList(),
                Patch.of(planned.stream()
                        .flatMap(one -> one.plan().effects().edits().stream())
                        .toList()));
    }
}
