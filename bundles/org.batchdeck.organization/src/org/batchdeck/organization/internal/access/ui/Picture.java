package org.batchdeck.organization.internal.access.ui;

import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.organization.internal.access.AccessDataset;
import org.batchdeck.organization.internal.access.Reach;
import org.batchdeck.organization.internal.access.Rights;
import org.batchdeck.organization.internal.access.Verdict;
import org.batchdeck.ui.graph.GraphLayout;
import org.batchdeck.ui.graph.Network;
import org.jspecify.annotations.Nullable;

/**
 * All that the access panel shows, made in the background.
 *
 * @param choices what the picker offers
 */
record Picture(Ref centre, GraphLayout layout, Table rows, List<Ref> choices) {
    /** @param typed empty for the first queue */
    static Picture of(Cluster cluster, ZoneId zone, String typed, Set<Reach.Side> sides) {
        Snapshot snapshot = cluster.snapshot(Rights.PARTS);
        Rights rights = new Rights(snapshot);
        Ref centre = !typed.isBlank()
                ? rights.named(typed)
                : rights.refs().stream()
                        .filter(ref -> ref.kind().equals(Credential.QUEUE))
                        .findFirst()
                        .orElseThrow(() -> Fault.failed("This cluster has no queue; choose a credential above."));
        List<Reach.Step> steps = Reach.of(rights, centre, sides);
        Map<Ref, Network.Vertex> vertices = new LinkedHashMap<>();
        vertices.put(centre, vertex(centre, Reach.summary(rights, centre), null));
        // The best way to each comes first.
        steps.forEach(step -> vertices.computeIfAbsent(
                step.outer(),
                ref -> vertex(
                        ref,
                        step.verdict().why(),
                        isOpen(step) ? null : step.verdict().state().tone())));
        List<Network.Edge> edges = steps.stream()
                .map(step -> new Network.Edge(step.from().words(), step.to().words(), sentence(step), !isOpen(step)))
                .toList();
        return new Picture(
                centre,
                new GraphLayout(new Network(centre.words(), List.copyOf(vertices.values()), edges)),
                AccessDataset.table(steps).noting(cluster.notices(snapshot, Rights.PARTS, zone)),
                rights.refs());
    }

    private static Network.Vertex vertex(Ref ref, String caption, @Nullable Tone tone) {
        return new Network.Vertex(ref.words(), ref.name(), ref.kind(), caption, tone);
    }

    private static boolean isOpen(Reach.Step step) {
        return step.verdict().state() == Verdict.State.ALLOWED;
    }

    private static String sentence(Reach.Step step) {
        return (step.side() == Reach.Side.REACHES ? "From " : "To ")
                + step.inner().words() + ", " + step.verdict().state().word() + ": "
                + step.verdict().why() + ".";
    }
}
