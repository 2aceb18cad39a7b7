package org.batchdeck.connector.slurm.internal.live;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.slurm.internal.settings.NodeKeys;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Makes nodes of their {@link NodeRecords}. */
final class Nodes {
    private static final List<String> EXTRAS = List.of(
            "Gres",
            "GresUsed",
            "GresDrain",
            "ActiveFeatures",
            "Weight",
            "Version",
            "NodeAddr",
            "NodeHostName",
            "CoresPerSocket",
            "CoreSpecCount",
            "MemSpecLimit",
            "Owner",
            "MCS_label",
            NodeFlags.NEXT,
            "ReservationName",
            "InstanceId",
            "InstanceType",
            "Topology",
            "Comment",
            "Extra");

    /** Slurm adds this to a reason and leaves it there, where it would pass for someone else's drain. */
    private static final Pattern REBOOT_NOTES = Pattern.compile("(?: : reboot (?:issued|complete)){1,2}\\z");

    private static final Pattern DECIMAL = Pattern.compile("\\d+(\\.\\d+)?");

    /** Slurm's "no value", divided by 100, can appear as a load. */
    private static final double IMPOSSIBLE_LOAD = 1e7;

    private final Map<String, String> fields;

    private Nodes(Map<String, String> fields) {
        this.fields = fields;
    }

    static List<Node> read(Commands commands) {
        // Thousands of nodes repeat the same few values.
        Map<String, String> shared = new HashMap<>();
        return NodeRecords.read(commands, fields -> {
            fields.replaceAll((key, value) -> shared.computeIfAbsent(value, first -> first));
            return new Nodes(fields).node();
        });
    }

    /** A reason as it was given. */
    static String withoutRebootNotes(String reason) {
        return REBOOT_NOTES.matcher(reason).replaceFirst("");
    }

    private Node node() {
        Integer usedCores = count("CPUAlloc");
        boolean busy = usedCores != null && usedCores > 0;
        String complete = text("State").toLowerCase(Locale.ROOT);
        NodeFlags flags = NodeFlags.of(complete, fields);
        NodeState state = flags.state(busy);
        Long configured = bytes("RealMemory");
        // 1 MiB is Slurm's default for a node whose memory was never configured.
        Long memory = configured == null || configured <= Amounts.MIB ? null : configured;
        Long allocatedMemory = bytes("AllocMem");
        boolean memoryUntracked = busy && allocatedMemory != null && allocatedMemory == 0;
        String reason = fields.get(NodeRecords.REASON);
        return new Node(
                text(NodeRecords.NAME),
                state,
                complete,
                reason == null ? null : withoutRebootNotes(reason),
                Words.items(text("Partitions")),
                Words.items(text("AvailableFeatures")),
                new Resources(count("CPUTot"), 1, Gres.gpus(text("Gres")), memory),
                new Resources(usedCores, busy ? 1 : 0, usedGpus(), memoryUntracked ? null : allocatedMemory),
                // The controller keeps the last figures of a node that has stopped answering.
                state == NodeState.DOWN || flags.asleep() || flags.has("future")
                        ? Node.Readings.UNKNOWN
                        : readings(memory),
                details(flags),
                EXTRAS.stream()
                        .filter(fields::containsKey)
                        .collect(Collectors.toUnmodifiableMap(key -> key, this::text)));
    }

    private NodeDetails details(NodeFlags flags) {
        Long disk = bytes("TmpDisk");
        return new NodeDetails(
                new NodeDetails.Hardware(
                        fields.get("Arch"), fields.get("OS"), count("Sockets"), count("ThreadsPerCore"), null),
                NodeDetails.Space.UNKNOWN,
                // 0 is the default, for a disk that was never configured.
                disk == null || disk == 0 ? NodeDetails.Space.UNKNOWN : new NodeDetails.Space(disk, null),
                Gres.consumables(text("Gres"), fields.get("GresUsed")),
                flags.marks(),
                new NodeDetails.Times(
                        time("BootTime"),
                        time("LastBusyTime"),
                        time(NodeRecords.REASON_TIME),
                        fields.get(NodeRecords.REASON_USER)),
                NodeKeys.values(fields, Gres.gpus(text("Gres"))));
    }

    /** Free memory is the machine's, and may exceed what Slurm was told that it has. What is used is then unknown. */
    private Node.Readings readings(@Nullable Long memory) {
        Long free = bytes("FreeMem");
        String load = text("CPULoad");
        double number = DECIMAL.matcher(load).matches() ? Double.parseDouble(load) : IMPOSSIBLE_LOAD;
        // A node that has never reported has a load of 0.
        boolean reported = !text("SlurmdStartTime").equals("None");
        return new Node.Readings(
                reported && number < IMPOSSIBLE_LOAD ? number : null,
                memory == null || free == null || free > memory ? null : memory - free,
                null);
    }

    private @Nullable Integer usedGpus() {
        return fields.containsKey("GresUsed") || Gres.gpus(text("Gres")) == 0 ? Gres.gpus(text("GresUsed")) : null;
    }

    private String text(String key) {
        return fields.getOrDefault(key, "");
    }

    private @Nullable Instant time(String key) {
        return Facts.time(fields.get(key));
    }

    private @Nullable Integer count(String key) {
        return Facts.parsed(fields.get(key), Amounts::count);
    }

    private @Nullable Long bytes(String key) {
        return Facts.parsed(fields.get(key), text -> Amounts.bytes(text, Amounts.MIB));
    }
}
