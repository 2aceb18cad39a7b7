package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.slurm.internal.settings.PolicyKeys;
import org.batchdeck.connector.snapshot.SavedSnapshot;
import org.batchdeck.connector.snapshot.SnapshotDriver;
import org.batchdeck.connector.transport.Transports;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The answers are the test bed's. */
class PolicyReadingsTest {
    private static final String CONFIG = """
        SLURM_VERSION = 22.05.8
        AccountingStorageType = accounting_storage/slurmdbd
        PriorityType = priority/multifactor
        PriorityWeightAge = 1000
        PriorityWeightFairShare = 10000
        PriorityWeightJobSize = 500
        PriorityWeightPartition = 1000
        PriorityWeightQOS = 5000
        """;
    private static final String SSHARE = """
        root|||0.000000|14107|||
         root|root|1|0.009901|0|0.000000|1.000000|inf
         eng||40|0.396040|0|0.000000||inf
          eng|alice|1|0.500000|0|0.000000|1.000000|inf
          eng|carol|1|0.500000|0||0.000000|0.000000
         science||60|0.594059|14107|1.000000||0.594059
          biology||1|0.333333|3526|0.250000||1.333333
           biology|bob|1|1.000000|3526|0.250000|0.400000|1.000000
          physics||2|0.666667|10580|0.750000||0.888889
           physics|alice|1|1.000000|10580|0.750000|0.200000|1.000000
        """;
    private static final String SPRIO = """
        3|batch|7194|0.00000167509445|0|0|||0.0007259|1|0.0000000|0|0.2000000|2000|0.1875000|94|0.1000000|100|1.0000000|5000
        4|batch|4628|0.00000107773833|0|50|||0.0007259|1|0.0000000|0|0.4000000|4000|0.1562500|78|0.1000000|100|0.1000000|500
        4|debug|5528|0.00000128728590|0|50|||0.0007259|1|0.0000000|0|0.4000000|4000|0.1562500|78|1.0000000|1000|0.1000000|500
        5|batch|10671|0.00000248454435|0|0|||0.0007242|1|0.0000000|0|1.0000000|10000|0.1406250|70|0.1000000|100|0.1000000|500
        6|gpu|77|77.00000000000000|0|0|||0.0000000|0|0.0000000|0|0.0000000|0|0.0000000|0|0.0000000|0|0.0000000|0
        10|batch|2678|0.00000062371857|0|0|||0.0007259|1|0.0000000|0|0.2000000|2000|0.1562500|78|0.1000000|100|0.1000000|500
        """;

    private static ScriptedSlurm slurm(String config) {
        ScriptedSlurm slurm = new ScriptedSlurm();
        slurm.answers.putAll(Map.of("scontrol show config", config, "sshare", SSHARE, "sprio", SPRIO));
        for (String pair : "3=3 4=4 5_1=5 5_2=5 6=6 7=7 9+1=10".split(" ")) {
            slurm.rows.add(Map.of("JobArrayID", pair.split("=")[0], "JobID", pair.split("=")[1], "State", "PENDING"));
        }
        return slurm;
    }

    @Test
    void targetsAreOfTheWholeClusterAndWhatIsNotYetCalculatedIsUnknown() {
        List<Share> shares = slurm(CONFIG).read(Part.SHARES).value();
        assertThat(shares)
                .extracting(one -> one.account() + "/" + one.holder().name())
                .containsExactly(
                        "null/root",
                        "null/eng",
                        "eng/alice",
                        "eng/carol",
                        "null/science",
                        "science/biology",
                        "biology/bob",
                        "science/physics",
                        "physics/alice");
        assertThat(shares.getLast())
                .isEqualTo(new Share(
                        new Credential.Ref("user", "alice"),
                        "physics",
                        1.0,
                        0.666667 * 0.594059,
                        0.75,
                        10580.0,
                        0.2,
                        1.0,
                        List.of()));
        assertThat(shares.get(1).level()).isInfinite();
        assertThat(shares.get(3).factor()).isNull();
    }

    @Test
    void eachWaitingTaskHasTermsThatAddUpToItsPriority() {
        ScriptedSlurm slurm = slurm(CONFIG);
        List<JobPriority> all = slurm.read(Part.PRIORITIES).value();
        assertThat(all)
                .extracting(one -> one.job() + " " + one.queue())
                .containsExactly("3 batch", "4 batch", "4 debug", "5_1 batch", "5_2 batch", "6 gpu", "9+1 batch");
        assertThat(all)
                .allSatisfy(one -> assertThat(Math.floor(one.terms().stream()
                                .mapToDouble(JobPriority.Term::points)
                                .sum()))
                        .isEqualTo(one.total()));
        assertThat(all.getFirst().terms())
                .extracting(JobPriority.Term::value)
                .startsWith(0.0007259, null, 0.2, 0.1875, 0.1, 1.0);
        assertThat(all.get(3).terms()).isSameAs(all.get(4).terms());
        assertThat(all.get(5).terms()).extracting(JobPriority.Term::name).containsExactly("Set by an administrator");

        slurm.calls.clear();
        assertThat(slurm.session
                        .read(Set.of(Part.JOBS, Part.POLICY, Part.SHARES, Part.PRIORITIES))
                        .get(Part.PRIORITIES))
                .isEqualTo(all);
        assertThat(slurm.count("--array")).isOne();
        assertThat(slurm.count("show config")).isOne();
    }

    @Test
    void aLoginNodesStaleWeightsAreNotBelieved() {
        assertThat(slurm(CONFIG.replace("QOS = 5000", "QOS = 10000"))
                        .read(Part.PRIORITIES)
                        .value()
                        .getFirst()
                        .terms()
                        .get(5))
                .extracting(JobPriority.Term::value, JobPriority.Term::points)
                .containsExactly(0.5, 5000.0);
    }

    @Test
    void aSavedSnapshotIsDescribedAndModelledAsSlurmsAndCanBeAnonymized(@TempDir Path folder) throws IOException {
        ScriptedSlurm slurm = slurm(CONFIG + "PriorityWeightTRES = License/matlab=8\nOverTimeLimit = 90 min\n");
        slurm.answers.put("sprio", SPRIO.replaceFirst("\\|\\|\\|", "|license/matlab=0.25|license/matlab=2|"));
        Set<Part<?>> parts = Set.of(Part.POLICY, Part.SHARES, Part.PRIORITIES);
        Snapshot live = slurm.session.read(parts);
        Home home = new Home(folder);
        SnapshotDriver snapshots = new SnapshotDriver(home);
        Clusters clusters = new Clusters(home, new Transports(), List.of(new SlurmDriver(), snapshots));
        Path file = folder.resolve("saved.json");
        SavedSnapshot.of(new Cluster(new Profile("live", "slurm", null), new SlurmDriver(), slurm))
                .write(file);
        try {
            Cluster opened = snapshots.add(clusters, "then", file);
            Snapshot saved = opened.snapshot(parts);
            parts.forEach(part -> assertThat(saved.get(part)).isEqualTo(live.get(part)));
            assertThat(Schema.of(opened, "policy")).contains(PolicyKeys.SCHEMA);

            SavedSnapshot.of(opened).anonymized().write(file);
            assertThat(Files.readString(file)).doesNotContain("alice", "physics", "matlab", "\"debug\"");
            Cluster plain = snapshots.add(clusters, "plain", file);
            Snapshot hidden = plain.snapshot(parts);
            assertThat(plain.driver()
                            .orElseThrow()
                            .model(hidden.get(Part.POLICY))
                            .values())
                    .isEqualTo(new SlurmDriver().model(live.get(Part.POLICY)).values());
            assertThat(hidden.reading(Part.POLICY).orElseThrow().partial()).contains("leaves out");
            assertThat(hidden.get(Part.SHARES).getLast().account())
                    .isEqualTo(hidden.get(Part.SHARES).get(7).holder().name());

            Files.writeString(file, Files.readString(file).replace("[ 0, 1,", "[ 999, 1,"));
            assertThatThrownBy(() -> SavedSnapshot.read(file)).hasMessageContaining("damaged");
        } finally {
            clusters.close();
        }
    }

    @Test
    void whatIsOffOrHiddenIsSaid() {
        ScriptedSlurm basic = slurm(CONFIG.replace("multifactor", "basic"));
        assertThat(basic.read(Part.SHARES).failure()).contains("priority/basic");
        assertThat(basic.read(Part.PRIORITIES).failure()).contains("order of their submission");
        assertThat(basic.read(Part.POLICY).partial()).contains("not in use");
        ScriptedSlurm bare = slurm(CONFIG.replace("slurmdbd", "none"));
        assertThat(bare.read(Part.SHARES).failure()).contains("without accounting");
        assertThat(bare.read(Part.PRIORITIES).partial()).contains("no points for age");
        ScriptedSlurm secret = slurm(CONFIG + "PrivateData = jobs,usage\n");
        assertThat(secret.read(Part.SHARES).partial()).contains("PrivateData=usage");
        assertThat(secret.read(Part.PRIORITIES).partial()).contains("PrivateData=jobs");
    }
}
