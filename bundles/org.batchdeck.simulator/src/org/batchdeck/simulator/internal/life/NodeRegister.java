package org.batchdeck.simulator.internal.life;

import java.util.List;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.internal.site.Site;

/** Creates, changes and deletes nodes. */
record NodeRegister(Site site, Roster roster, Bookings bookings) implements Register {
    private static final int MOST_NODES = 2000;

    @Override
    public boolean has(String name) {
        return site.layout().hasNode(name);
    }

    @Override
    public void prepare(Edit edit) {
        if (edit.deletes()) {
            int node = site.layout().node(edit.name());
            for (Booking booking : bookings.all()) {
                Rules.require(!booking.nodes.get(node), "It is in reservation " + booking.name() + ".");
            }
            roster.on(node).forEach(job -> roster.fail(job, true));
            return;
        }
        Rules.require(
                has(edit.name()) || site.layout().hosts().size() < MOST_NODES,
                "The demo has room for " + Words.count(MOST_NODES, "node") + ".");
        Settings<NodeSetting> given = edit.settings(NodeSetting.class);
        for (NodeSetting needed : List.of(NodeSetting.CORES, NodeSetting.MEMORY)) {
            if ("".equals(given.values().get(needed))) {
                throw needed.refusal("A node cannot do without.");
            }
        }
        Rules.requireAtMost(given, NodeSetting.CORES, 4096);
        Rules.requireAtMost(given, NodeSetting.MEMORY, 64L << 40);
        Rules.requireAtMost(given, NodeSetting.GPUS, 64);
        Rules.requireAtMost(given, NodeSetting.SPEED, 100);
        if (given.text(NodeSetting.SPEED).map(Double::valueOf).orElse(1.0) < 0.01) {
            throw NodeSetting.SPEED.refusal("The demo needs 0.01 at least.");
        }
        given.list(NodeSetting.QUEUES).forEach(word -> Rules.queue(site, word));
    }

    @Override
    public void apply(Edit edit) {
        if (edit.deletes()) {
            site.layout().deleteNode(site.layout().node(edit.name()));
        } else {
            site.layout().putNode(edit.name(), edit.settings(NodeSetting.class));
        }
    }
}
