package org.batchdeck.workload.internal.submit;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Transport;
import org.jspecify.annotations.Nullable;

/** Paths where the scheduler's commands run. No shell reads them there, so a tilde is expanded here. */
public final class ClusterPaths {
    private static final Set<JobSetting> STREAMS = Set.of(JobSetting.INPUT, JobSetting.OUTPUT, JobSetting.ERRORS);

    private ClusterPaths() {}

    /**
     * @param current the folder that relative paths start at. With null, the script and the working folder start at the
     *     login's home, and the scheduler takes the others from the working folder.
     */
    public static Settings<JobSetting> resolve(Settings<JobSetting> job, Cluster cluster, @Nullable Path current) {
        Optional<Transport> machine = cluster.machine();
        Settings<JobSetting> resolved = job;
        for (JobSetting setting : job.values().keySet()) {
            String path = job.text(setting).orElse("/");
            if (machine.isEmpty() || setting.description().form() != ValueForm.PATH || path.startsWith("/")) {
                continue;
            }
            if (inHome(path) || (current == null && !STREAMS.contains(setting))) {
                resolved = resolved.with(setting, absolute(path, machine.get()));
            } else if (current != null) {
                resolved = resolved.with(setting, below(current.toString(), path));
            }
        }
        return resolved;
    }

    /** Unless it is absolute, it starts at the login's home, with or without a tilde. */
    static String absolute(String path, Transport machine) {
        return path.startsWith("/")
                ? path
                : below(
                        machine.text(ClusterFiles.script("printf %s \"$HOME\"")),
                        inHome(path) ? "." + path.substring(1) : path);
    }

    private static boolean inHome(String path) {
        return path.equals("~") || path.startsWith("~/");
    }

    private static String below(String folder, String path) {
        return path.equals(".") ? folder : folder.replaceFirst("/$", "") + "/" + path.replaceFirst("^\\./", "");
    }
}
