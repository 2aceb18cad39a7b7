package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.AuditLog;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.transport.Shell;
import org.batchdeck.connector.transport.Transports;

/** One user's Batchdeck, with a connection to the bed. */
final class Operator implements AutoCloseable {
    private final Clusters clusters;
    private final Changes changes;
    private final Cluster cluster;

    Operator(Bed bed, Path folder) throws IOException {
        Path bin = Files.createDirectories(folder.resolve(bed.user() + "-bin"));
        for (String command : List.of(
                "id", "sacct", "sacctmgr", "sbatch", "scancel", "scontrol", "sdiag", "sinfo", "squeue", "sstat")) {
            Path real = Bed.folder().resolve("bin").resolve(command);
            Files.writeString(
                    bin.resolve(command),
                    "#!/bin/sh\ncd %s && SLURM_OPERATORS=secret BED_USER=%s exec %s \"$@\"\n"
                            .formatted(
                                    Shell.quote(
                                            List.of(Bed.folder().resolve("work").toString())),
                                    bed.user(),
                                    Shell.quote(List.of(real.toString()))));
            Files.setPosixFilePermissions(bin.resolve(command), PosixFilePermissions.fromString("rwx------"));
        }
        Home home = new Home(folder.resolve(bed.user() + "-home"));
        clusters = new Clusters(home, new Transports(), List.of(new SlurmDriver()));
        changes = new Changes(clusters, new AuditLog(home));
        cluster = clusters.add(new Profile("bed", "slurm", bin.toString()));
    }

    Preview preview(JobVerb verb, String typed, String... ids) {
        return changes.preview(cluster, List.of(JobAction.of(verb, List.of(ids), typed)));
    }

    Preview preview(Action action) {
        return changes.preview(cluster, List.of(action));
    }

    /** As one change. */
    Outcome doesAll(Action... actions) {
        return succeeded(apply(changes.preview(cluster, List.of(actions))));
    }

    Outcome does(Action action) {
        return succeeded(apply(preview(action)));
    }

    /** Why the action's one item failed. */
    String fails(Action action) {
        Result result = apply(preview(action)).rows().getFirst().result();
        assertThat(result.verdict()).isEqualTo(Result.Verdict.FAILED);
        return result.remark();
    }

    Session session() {
        return cluster.session();
    }

    Outcome apply(Preview preview) {
        return changes.apply(preview, true);
    }

    Outcome tries(JobVerb verb, String typed, String... ids) {
        return apply(preview(verb, typed, ids));
    }

    Outcome does(JobVerb verb, String typed, String... ids) {
        return succeeded(tries(verb, typed, ids));
    }

    void undoes(Outcome outcome) {
        succeeded(apply(changes.preview(cluster, outcome.undo())));
    }

    @Override
    public void close() {
        clusters.close();
    }

    private static Outcome succeeded(Outcome outcome) {
        assertThat(outcome.rows())
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row.result().verdict())
                        .as(row.toString())
                        .isIn(Result.Verdict.DONE, Result.Verdict.SENT));
        return outcome;
    }
}
