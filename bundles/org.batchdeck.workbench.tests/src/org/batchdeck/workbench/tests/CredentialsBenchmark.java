package org.batchdeck.workbench.tests;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Part;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Prints how long 20,000 users in 2,000 accounts take to open. It runs only when it is named. */
class CredentialsBenchmark {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    private static final int ROUNDS = 5;

    @Test
    void openingTheTableAndTheTree() {
        LargeCluster.addOrganized("large", 20_000, 20_000, 2_000, UI.folder());
        LargeCluster.add("small", 4, UI.folder());
        Workbench.service(Clusters.class).find("large").orElseThrow().snapshot(Set.of(Part.CREDENTIALS));
        StringBuilder report = new StringBuilder(
                "Milliseconds until the rows are painted, by the clock / in the process's CPU time\n");
        for (String view : List.of("Credentials", "Tree", "Limits")) {
            report.append(String.format(Locale.ROOT, "%-12s", view));
            for (int round = 0; round < ROUNDS; round++) {
                // A view forgets its rows with its cluster, so each round reads and arranges them anew.
                UI.switchTo("small");
                UI.menu("Organization", view);
                UI.sees(view.equals("Limits") ? "Nothing to show" : " rows");
                long start = System.nanoTime();
                Duration cpu = cpu();
                UI.switchTo("large");
                UI.find(Chip.class, "all rows", chip -> chip.text().matches("\\d\\d,\\d{3} rows"));
                NatTable table = UI.find(
                        NatTable.class, "its cells", found -> found.getRowCount() > 1 && found.getColumnCount() > 1);
                UI.ui(() -> {
                    table.redraw();
                    table.update();
                    return true;
                });
                report.append(String.format(
                        Locale.ROOT,
                        "%6d /%5d",
                        (System.nanoTime() - start) / 1_000_000,
                        cpu().minus(cpu).toMillis()));
            }
            report.append('\n');
            UI.screenshot("Large-" + view);
        }
        System.getLogger(getClass().getName()).log(System.Logger.Level.WARNING, report.toString());
    }

    /** The bed needs {@code slurm-users.sh}. Each round is a new connection, and the second finds a kept reading. */
    @Test
    @EnabledIfEnvironmentVariable(named = "BATCHDECK_LARGE_SLURM_BED", matches = ".+")
    void openingALiveSlurm() {
        Clusters clusters = Workbench.service(Clusters.class);
        clusters.add(new Profile("live", "slurm", System.getenv("BATCHDECK_LARGE_SLURM_BED") + "/bin"));
        LargeCluster.add("other", 4, UI.folder());
        StringBuilder report = new StringBuilder(
                "Milliseconds until the first rows, until the fresh reading, and of a further reading\n");
        for (int round = 0; round < 2; round++) {
            UI.switchTo("other");
            UI.menu("Organization", "Credentials");
            UI.sees(" rows");
            Cluster live = clusters.reconnect("live");
            long start = System.nanoTime();
            UI.switchTo("live");
            if (round == 0) { // On a busy machine this outlasts the wait for a widget.
                live.snapshot(Set.of(Part.CREDENTIALS));
            }
            UI.find(Chip.class, "all rows", chip -> chip.text().matches("\\d\\d,\\d{3} rows"));
            long shown = System.nanoTime();
            if (round == 1) {
                UI.sees("last kept reading");
                UI.screenshot("Kept-Credentials");
            }
            live.snapshot(Set.of(Part.CREDENTIALS));
            long read = System.nanoTime();
            live.fresh(Set.of(Part.CREDENTIALS, Part.LIMITS));
            report.append(String.format(
                    Locale.ROOT,
                    "%6d %6d %6d%n",
                    (shown - start) / 1_000_000,
                    (read - start) / 1_000_000,
                    (System.nanoTime() - read) / 1_000_000));
            if (round == 1) {
                UI.screenshot("Fresh-Credentials");
            }
        }
        System.getLogger(getClass().getName()).log(System.Logger.Level.WARNING, report.toString());
    }

    private static Duration cpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
