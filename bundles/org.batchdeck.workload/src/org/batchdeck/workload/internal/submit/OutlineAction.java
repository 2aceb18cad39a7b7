package org.batchdeck.workload.internal.submit;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.OwnAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Outline;
import org.jspecify.annotations.Nullable;

/**
 * Saves or removes an outline on the cluster.
 *
 * @param content null to remove it
 * @param earlier what is there now, if anything
 */
record OutlineAction(
        Shelf shelf,
        OutlineName name,
        @Nullable Outline<JobSetting> content,
        @Nullable OutlineFile earlier,
        List<String> items)
        implements OwnAction {

    static OutlineAction on(Shelf shelf, OutlineName name, @Nullable Outline<JobSetting> content) {
        shelf.checkWritable();
        return new OutlineAction(shelf, name, content, shelf.find(name).orElse(null), List.of(name.toString()));
    }

    @Override
    public String kind() {
        return content == null ? "outline remove" : "outline save";
    }

    @Override
    public String describe() {
        return (content == null ? "Remove" : "Save") + " the outline " + name;
    }

    @Override
    public Action only(List<String> some) {
        return new OutlineAction(shelf, name, content, earlier, some);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of();
    }

    @Override
    public List<String> warnings(Snapshot before) {
        return earlier == null ? List.of() : List.of(earlier.loss());
    }

    @Override
    public Plan plan(Snapshot before) {
        return new Plan(
                List.of(new Plan.Step(
                        content == null ? shelf.removing(name) : shelf.writing(name, content.text()), items)),
                List.of());
    }

    /** No snapshot holds these files, so they are read back here. */
    @Override
    public Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        try {
            Optional<OutlineFile> found = shelf.find(name);
            boolean reached = content == null
                    ? found.isEmpty()
                    : found.map(OutlineFile::content).filter(content::equals).isPresent();
            return Optional.of(reached ? Set.copyOf(items) : Set.of());
        } catch (Fault fault) {
            return Optional.empty();
        }
    }
}
