package org.batchdeck.simulator.trial;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.SheetFile;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Amounts;

/** A machine that is no cluster's: from settings, a file of node types, or what a log tells. */
public final class DescribedPlant {
    private static final List<TrialSetting> SIZES =
            List.of(TrialSetting.NODES, TrialSetting.CORES, TrialSetting.MEMORY, TrialSetting.GPUS);
    private static final SheetFile TYPES =
            new SheetFile("cores", DescribedPlant::columnOf, "with the columns cores and count");

    private DescribedPlant() {}

    public static boolean isAskedFor(Settings<TrialSetting> settings) {
        return settings.has(TrialSetting.MACHINE) || SIZES.stream().anyMatch(settings::has);
    }

    /** @param rules which hold on it, such as a cluster's limits */
    public static Plant of(Settings<TrialSetting> settings, Workload workload, Plant.Rules rules) {
        Optional<String> file = settings.text(TrialSetting.MACHINE);
        if (file.isPresent()) {
            if (SIZES.stream().anyMatch(settings::has)) {
                throw Fault.badInput("Describe the machine either by a file or by nodes, cores, memory and gpus.");
            }
            return ofFile(Path.of(file.get()), rules);
        }
        Resources told =
                Objects.requireNonNullElse(workload.account().machine(), new Resources(null, null, null, null));
        Integer toldCores = told.cores() != null ? told.cores() : told.nodes();
        // Nodes that do not divide the cores are of several kinds, which the log does not describe.
        int toldNodes = toldCores != null && told.nodes() != null && toldCores % told.nodes() == 0 ? told.nodes() : 1;
        List<Notice> notices = new ArrayList<>();
        long nodes = settings.number(TrialSetting.NODES).orElse(settings.has(TrialSetting.CORES) ? 1L : toldNodes);
        int cores;
        if (settings.has(TrialSetting.CORES)) {
            cores = settings.number(TrialSetting.CORES).orElseThrow().intValue();
        } else if (settings.has(TrialSetting.NODES)
                && (toldCores == null || (told.nodes() == null || toldNodes != told.nodes()))) {
            throw TrialSetting.NODES.refusal("Say how many cores each has, with cores.");
        } else if (toldCores != null) {
            cores = toldCores / toldNodes;
        } else {
            cores = workload.peakCores();
            notices.add(Gathering.partial(
                    "The machine is unknown, so it is taken as one pool of " + Words.count(cores, "core")
                            + ", the most that were held at once; describe it with nodes and cores."));
        }
        List<Plant.Host> hosts = new ArrayList<>();
        add(hosts, "node", nodes, sizeOf(cores, settings), List.of());
        return new Plant(
                List.copyOf(hosts),
                settings.has(TrialSetting.MEMORY),
                settings.has(TrialSetting.GPUS),
                rules,
                notices,
                List.of());
    }

    private static Plant ofFile(Path file, Plant.Rules rules) {
        SheetFile.Sheet sheet = TYPES.read(file);
        List<Plant.Host> hosts = new ArrayList<>();
        for (SheetFile.Row row : sheet.rows()) {
            try {
                addType(hosts, row);
            } catch (Fault fault) {
                throw Fault.badInput(file + ", line " + row.line(), fault);
            }
        }
        long withMemory =
                hosts.stream().filter(host -> host.size().memoryBytes() > 0).count();
        if (withMemory > 0 && withMemory < hosts.size()) {
            throw Fault.badInput(file + " gives the memory of some node types only; give it for all or for none.");
        }
        return new Plant(
                List.copyOf(hosts),
                withMemory > 0,
                sheet.rows().getFirst().cells().containsKey("gpus"),
                rules,
                sheet.ignored().isEmpty()
                        ? List.of()
                        : List.of(Gathering.partial(
                                "These columns of the node types are ignored: " + Words.some(sheet.ignored()) + ".")),
                List.of());
    }

    private static void addType(List<Plant.Host> hosts, SheetFile.Row row) {
        if (row.overflows()) {
            throw Fault.badInput("It has more cells than the heading; put a list of queues in quotes.");
        }
        String name = row.cells().getOrDefault("name", "");
        if (name.matches("(?i)(grand )?(totals?|sum):?")) {
            throw Fault.badInput("It looks like a sum, not a type of node; remove it.");
        }
        Map<TrialSetting, String> typed = new EnumMap<>(TrialSetting.class);
        SIZES.forEach(setting ->
                typed.put(setting, row.cells().getOrDefault(setting.id(), setting == TrialSetting.NODES ? "1" : "")));
        // Data frames write whole numbers as 64.0.
        typed.replaceAll((setting, text) -> text.replaceFirst("\\.0$", ""));
        Settings<TrialSetting> type = Settings.typed(typed, ZonedDateTime.now(ZoneOffset.UTC));
        if (!type.has(TrialSetting.NODES) || !type.has(TrialSetting.CORES)) {
            throw Fault.badInput("It needs a count and a number of cores.");
        }
        add(
                hosts,
                name.isEmpty() ? "node" : name,
                type.number(TrialSetting.NODES).orElseThrow(),
                sizeOf(type.number(TrialSetting.CORES).orElseThrow().intValue(), type),
                Words.items(row.cells().getOrDefault("queues", "").replaceAll("[;|\\s]", ",")));
    }

    private static Amounts sizeOf(int cores, Settings<TrialSetting> settings) {
        long gpus = settings.number(TrialSetting.GPUS).orElse(0L);
        if (gpus > Integer.MAX_VALUE) {
            throw TrialSetting.GPUS.refusal("No node has that many.");
        }
        return new Amounts(cores, settings.number(TrialSetting.MEMORY).orElse(0L), (int) gpus);
    }

    /** They are numbered through the whole machine. */
    private static void add(List<Plant.Host> hosts, String name, long count, Amounts size, List<String> queues) {
        Plant.requireFew(hosts.size() + count);
        for (long i = 0; i < count; i++) {
            hosts.add(new Plant.Host(name + (hosts.size() + 1), size, queues, 0, name));
        }
    }

    private static String columnOf(String heading) {
        return switch (heading.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "").replace("pernode", "")) {
            case "cores", "cpus" -> "cores";
            case "count", "nodes" -> "nodes";
            case "memory", "mem", "ram" -> "memory";
            case "gpus", "gpu" -> "gpus";
            case "name", "type", "nodetype" -> "name";
            case "queues", "queue", "partitions", "partition" -> "queues";
            default -> "";
        };
    }
}
