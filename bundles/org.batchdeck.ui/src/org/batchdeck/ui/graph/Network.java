package org.batchdeck.ui.graph;

import java.util.List;
import org.batchdeck.connector.model.Tone;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link GraphPanel} draws. What leads to the centre stands on its left, and what it leads to on its right.
 *
 * @param centre the key of one of the vertices
 * @param vertices in the order in which they are kept when a crowd is folded
 */
public record Network(String centre, List<Vertex> vertices, List<Edge> edges) {
    /**
     * @param group its kind, which gives its colour; a crowd of one group is folded
     * @param caption a few words under its title
     * @param tone null when it has no state to show
     */
    public record Vertex(
            String key,
            String title,
            String group,
            String caption,
            @Nullable Tone tone) {}

    /**
     * @param why a sentence
     * @param broken whether it stands for a way that is closed, or in doubt
     */
    public record Edge(String from, String to, String why, boolean broken) {}
}
