package org.batchdeck.connector.slurm.internal.settings;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.config.ConfigFile;
import org.batchdeck.connector.config.ConfigFiles;
import org.batchdeck.connector.config.FileEdit;
import org.batchdeck.connector.config.Patch;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;

/**
 * The cluster whose settings are edited. All but the calls are read afresh when asked for.
 *
 * @param config as scontrol shows it
 * @param restartsToReconfigure as from 23.11. Before, a reconfigure that finds other nodes in the file stops the controller.
 */
public record Site(
        ConfigFiles files,
        Map<String, String> config,
        boolean restartsToReconfigure,
        Supplier<List<Node>> nodes,
        Supplier<List<Queue>> queues,
        Function<List<String>, Call> calls) {
    Plan.Step scontrol(List<String> items, List<String> arguments) {
        return new Plan.Step(scontrol(arguments), items);
    }

    Call scontrol(List<String> arguments) {
        return calls.apply(
                        Stream.concat(Stream.of("scontrol"), arguments.stream()).toList())
                .asPrivileged();
    }

    String setting(String name) {
        return config.getOrDefault(name, "");
    }

    /** One that was added to the running controller, which keeps it in its own state and in no file. */
    static boolean isDynamic(Node node) {
        return node.nativeState()
                .toLowerCase(Locale.ROOT)
                .replace("dynamic_future", "")
                .contains("dynamic");
    }

    /**
     * The first slurm.conf here that names this cluster: where the controller has its own, where SLURM_CONF points, or in the
     * installation that the commands come from.
     *
     * @param earlier takes the place of the files that it edits
     * @throws Fault when there is none, or it cannot be read whole
     */
    SlurmConf conf(Patch earlier) {
        String bin = files.profile().bin();
        List<Supplier<String>> candidates = List.of(
                () -> setting("SLURM_CONF"),
                () -> files.variable("SLURM_CONF"),
                () -> bin == null ? "" : bin + "/../etc/slurm.conf",
                () -> bin == null ? "" : bin + "/../etc/slurm/slurm.conf");
        for (Supplier<String> candidate : candidates) {
            String path = candidate.get();
            Optional<SlurmConf> conf = Optional.of(path)
                    .filter(given -> !given.isEmpty())
                    .flatMap(given -> read(given, earlier))
                    .map(main -> new SlurmConf(
                            main,
                            (name, cluster) ->
                                    included(path, name.replace("%c", cluster.toLowerCase(Locale.ROOT)), earlier)))
                    .filter(found -> found.global("ClusterName").equalsIgnoreCase(setting("ClusterName")));
            if (conf.isPresent()) {
                return conf.get();
            }
        }
        throw Fault.failed("This cluster's slurm.conf cannot be read where the commands run.");
    }

    private List<ConfigFile> included(String main, String name, Patch earlier) {
        String path = name.startsWith("/") ? name : main.substring(0, main.lastIndexOf('/') + 1) + name;
        return (path.contains("*") ? files.matching(path) : List.of(path))
                .stream()
                        .map(one -> read(one, earlier)
                                .orElseThrow(() -> Fault.failed(
                                        Words.oneLine(one) + ", which slurm.conf includes, cannot be read.")))
                        .toList();
    }

    private Optional<ConfigFile> read(String path, Patch earlier) {
        return files.read(path)
                .map(file -> earlier.edits().stream()
                        .filter(edit -> edit.path().equals(file.path()))
                        .map(FileEdit::after)
                        .findFirst()
                        .orElse(file));
    }
}
