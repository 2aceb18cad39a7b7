package org.batchdeck.connector.edit;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.SchedulerSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/** The kinds of entity that make up a cluster itself. */
public enum Equipment implements EntityKind {
    NODE(Part.NODES),
    QUEUE(Part.QUEUES),
    SCHEDULER(Part.CONTROL);

    private final Part<?> part;

    Equipment(Part<?> part) {
        this.part = part;
    }

    @Override
    public String id() {
        return Words.id(name());
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(part);
    }

    @Override
    public List<? extends Setting> common() {
        return switch (this) {
            case NODE -> List.of(NodeSetting.values());
            case QUEUE -> List.of(QueueSetting.values());
            case SCHEDULER -> List.of(SchedulerSetting.values());
        };
    }

    @Override
    public List<Entity> entities(Snapshot snapshot) {
        return switch (this) {
            case NODE ->
                snapshot.get(Part.NODES).stream()
                        .map(node -> new Entity(node.name(), node.details().settings()))
                        .toList();
            case QUEUE ->
                snapshot.get(Part.QUEUES).stream()
                        .map(queue -> new Entity(queue.name(), queue.settings()))
                        .toList();
            case SCHEDULER ->
                List.of(new Entity(Control.SCHEDULER, snapshot.get(Part.CONTROL).settings()));
        };
    }

    @Override
    public Set<Part<?>> partsFor(EditAction edit) {
        return this == SCHEDULER
                ? parts()
                : edit.verb() == EditAction.Verb.DELETE
                        ? Set.of(Part.NODES, Part.QUEUES, Part.JOBS)
                        : Set.of(Part.NODES, Part.QUEUES);
    }

    @Override
    public List<String> warnings(EditAction edit, Snapshot before) {
        List<String> jobs = orphans(edit, before);
        return jobs.isEmpty()
                ? List.of()
                : List.of("What is deleted has " + Words.count(jobs.size(), "job") + ", which may be lost: "
                        + Words.some(jobs) + ".");
    }

    @Override
    public boolean isGrave(EditAction edit, Snapshot before) {
        return !orphans(edit, before).isEmpty();
    }

    private List<String> orphans(EditAction edit, Snapshot before) {
        if (edit.verb() != EditAction.Verb.DELETE) {
            return List.of();
        }
        List<Job> all = before.get(Part.JOBS);
        Stream<Job> jobs = this == NODE
                ? Job.startedOn(edit.items(), all).stream()
                : all.stream().filter(job -> !job.state().ended() && !Collections.disjoint(job.queues(), edit.items()));
        return jobs.map(Job::id).toList();
    }
}
