package org.batchdeck.workbench.internal.ui;

import java.util.List;
import java.util.function.Consumer;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.snapshot.SnapshotDriver;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Menus;
import org.eclipse.e4.core.contexts.IEclipseContext;

/** The menu of clusters: which are open, and showing, closing and adding one. */
record ClusterPicker(Chip chip, IEclipseContext context, Desk desk, Clusters clusters) {
    private record Listing(List<String> names, List<String> open) {}

    void drop() {
        desk.inBackground(
                chip,
                () -> new Listing(
                        clusters.names(),
                        clusters.opened().stream().map(Cluster::name).toList()),
                listing -> Menus.show(chip, chip.toDisplay(0, chip.getSize().y), menu -> fill(menu, listing)));
    }

    private void fill(Menus menu, Listing listing) {
        String shown = desk.cluster().name();
        for (String name : listing.names()) {
            menu.check(
                    name + (listing.open().contains(name) ? "  (open)" : ""),
                    name.equals(shown),
                    () -> with(name, desk::show));
        }
        menu.separator();
        Menus beside = menu.submenu("Show in Another Window");
        listing.names()
                .forEach(name -> beside.item(name, () -> with(name, cluster -> new SideWindow(context, cluster))));
        Menus closing = menu.submenu("Close");
        List<String> open =
                listing.names().stream().filter(listing.open()::contains).toList();
        for (String name : open) {
            String next = open.stream()
                    .filter(other -> !other.equals(name))
                    .findFirst()
                    .orElse(Clusters.DEMO);
            if (desk.all().stream()
                    .anyMatch(other -> other != desk && other.cluster().name().equals(name))) {
                closing.disabled(name, "another window shows it");
            } else if (!name.equals(shown)) {
                closing.item(name, () -> close(name));
            } else if (next.equals(name)) {
                closing.disabled(name, "no other is open");
            } else {
                closing.item(
                        name,
                        () -> with(next, cluster -> {
                            desk.show(cluster);
                            close(name);
                        }));
            }
        }
        boolean first = desk.memory().get(Launcher.START_KEY, "").equals(shown);
        if (desk.cluster().playback().isEmpty()) {
            menu.check(
                    "Connect to " + shown + " at Start",
                    first,
                    () -> desk.memory().put(Launcher.START_KEY, first ? "" : shown));
        }
        menu.separator();
        menu.item(
                "Add Cluster…",
                () -> new AddCluster().execute(chip.getShell(), desk, clusters, context.get(SnapshotDriver.class)));
    }

    private void with(String name, Consumer<Cluster> use) {
        desk.inBackground(chip, () -> clusters.get(name), use);
    }

    private void close(String name) {
        desk.inBackground(
                chip,
                () -> {
                    clusters.disconnect(name);
                    return name;
                },
                closed -> {});
    }
}
