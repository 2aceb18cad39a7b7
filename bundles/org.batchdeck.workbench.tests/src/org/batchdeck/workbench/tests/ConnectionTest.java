package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.ui.look.Chip;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConnectionTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aConnectionIsEditedFollowedAndRemovedWithoutItsScheduler() {
        Clusters clusters = Workbench.service(Clusters.class);
        Profile profile = clusters.add(
                        new Profile("absent", "slurm", UI.folder().toString()))
                .profile();
        UI.switchTo("absent");

        UI.menu("Cluster", "Edit Connection");
        UI.fill("where", "Over SSH");
        UI.fill("ssh", "-oProxyCommand=true");
        UI.sees("An SSH destination is written");
        UI.screenshot("Edit-Connection");
        UI.fill("where", "On this machine");
        UI.fill("mode", Mode.READ_ONLY.label());
        UI.button("Save");
        Workbench.poll("the new mode", () -> clusters.get("absent").profile().mode() == Mode.READ_ONLY);
        assertEquals(profile.with(Mode.READ_ONLY), clusters.get("absent").profile());

        UI.menu("Cluster", "Remove Cluster");
        UI.button("Remove");
        UI.find(
                Chip.class,
                "another cluster",
                chip -> "picker".equals(chip.getData("id")) && !chip.text().equals("absent"));
        assertFalse(clusters.names().contains("absent"));
        UI.switchTo("demo");
    }
}
