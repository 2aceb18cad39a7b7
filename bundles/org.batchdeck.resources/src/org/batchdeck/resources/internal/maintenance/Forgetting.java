package org.batchdeck.resources.internal.maintenance;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;

/** Forgets a window, but not while a node that it drained is still out: nothing would then lead back to that node. */
record Forgetting(NoteAction removal, Maintenance maintenance, Progress seen) implements KeptAction {
    @Override
    public String kind() {
        return "maintenance finish";
    }

    @Override
    public String describe() {
        return "Finish maintenance " + seen.window().name();
    }

    @Override
    public List<String> items() {
        return removal.items();
    }

    @Override
    public Forgetting only(List<String> some) {
        return new Forgetting(removal.only(some), maintenance, seen);
    }

    @Override
    public Set<Part<?>> parts() {
        return Progress.PARTS;
    }

    @Override
    public List<String> warnings(Snapshot before) {
        return Stream.concat(
                        sentence(
                                Progress.Stage.OUT_ALREADY,
                                "These stay out of service, since the window did not take them out: ")
                                .stream(),
                        sentence(Progress.Stage.REBOOTING, "These have not come back from their reboot yet: ").stream())
                .toList();
    }

    @Override
    public void keep() {
        if (!maintenance
                .one(seen.window().name(), maintenance.cluster().latest())
                .own()
                .isEmpty()) {
            throw Fault.failed("The window stays, since some of its nodes are still drained.");
        }
        removal.keep();
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        return removal.undoing(before);
    }

    private Optional<String> sentence(Progress.Stage stage, String opening) {
        List<String> names = seen.in(stage).stream().map(Progress.Member::name).toList();
        return names.isEmpty() ? Optional.empty() : Optional.of(opening + Words.some(names) + ".");
    }
}
