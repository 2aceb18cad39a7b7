package org.batchdeck.simulator.internal.site;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.Amounts;

/** One of the demo's nodes. */
public final class Host {
    // racks, slots, model, cores, GiB, GPUs, weight, speed, queues, features, other settings
    private static final String TABLE = """
   1  6 36 STANDARD 64  256 0 10 1   compute      x86_64,infiniband
   7  9 36 STANDARD 64  256 0 20 1   compute,long x86_64,infiniband
  10 12 34 SCRATCH  64  256 0 10 1   shared       x86_64,nvme
  13 13  6 SMALL    32  128 0 10 1   short        x86_64,nvme       MAX_JOBS 12 MAX_JOBS_PER_USER 8 MAX_LOAD 40
  14 14 20 LARGE    96 2048 0 50 0.95 bigmem       x86_64,bigmem
  15 16 16 A100     32  512 4 30 1   gpu          x86_64,a100
  17 17 16 H100     32  768 4 40 1.2 gpu          x86_64,h100
  """;

    /** Of a new node, as far as nothing else is given. */
    static final Settings<NodeSetting> PLAIN =
            new Settings<>(Map.of(NodeSetting.CORES, "64", NodeSetting.MEMORY, Long.toString(256L << 30)));

    private final String name;
    private final Map<String, String> place;
    private final Model model;
    private final Settings<NodeSetting> settings;
    private final Amounts installed;
    private final List<String> queues;
    private final List<String> features;
    private final double speed;
    private final Map<String, String> values;

    /** @param settings with its cores and memory */
    Host(String name, Map<String, String> place, Model model, Settings<NodeSetting> settings) {
        this.name = name;
        this.place = place;
        this.model = model;
        this.settings = settings;
        installed = new Amounts(
                Math.toIntExact(settings.number(NodeSetting.CORES).orElseThrow()),
                settings.number(NodeSetting.MEMORY).orElseThrow(),
                Math.toIntExact(settings.number(NodeSetting.GPUS).orElse(0L)));
        queues = settings.list(NodeSetting.QUEUES);
        features = settings.list(NodeSetting.FEATURES);
        speed = Double.parseDouble(settings.text(NodeSetting.SPEED).orElse("1"));
        values = byId(settings);
    }

    /** The same machine in another place. */
    private Host(Host twin, String rack, int slot) {
        name = numbered(rack + "n", slot);
        place = Map.of("rack", rack, "slot", Integer.toString(slot));
        model = twin.model;
        settings = twin.settings;
        installed = twin.installed;
        queues = twin.queues;
        features = twin.features;
        speed = twin.speed;
        values = twin.values;
    }

    /** All 500, rack by rack. */
    static List<Host> all() {
        List<Host> hosts = new ArrayList<>();
        for (String line : TABLE.split("\n")) {
            StringTokenizer cells = new StringTokenizer(line);
            int firstRack = Integer.parseInt(cells.nextToken());
            int lastRack = Integer.parseInt(cells.nextToken());
            int slots = Integer.parseInt(cells.nextToken());
            Host twin = new Host("", Map.of(), Model.valueOf(cells.nextToken()), read(cells));
            for (int rack = firstRack; rack <= lastRack; rack++) {
                for (int slot = 1; slot <= slots; slot++) {
                    hosts.add(new Host(twin, numbered("r", rack), slot));
                }
            }
        }
        return List.copyOf(hosts);
    }

    public String name() {
        return name;
    }
    /** Its rack and slot, if it has them. */
    public Map<String, String> place() {
        return place;
    }

    /** The partition that a policy may keep a job within: three racks each, from 1, or 0 for a node in no rack. */
    int island() {
        return Math.ceilDiv(Integer.parseInt(place.getOrDefault("rack", "r0").substring(1)), 3);
    }

    public Model model() {
        return model;
    }

    public Settings<NodeSetting> settings() {
        return settings;
    }
    /** Its settings by their ids. */
    public Map<String, String> values() {
        return values;
    }

    public Amounts installed() {
        return installed;
    }

    public List<String> queues() {
        return queues;
    }

    public List<String> features() {
        return features;
    }

    public double speed() {
        return speed;
    }

    Host with(Settings<NodeSetting> changed) {
        return new Host(name, place, model, changed);
    }

    /** Those that are set. */
    static <K extends Enum<K> & Setting> Map<String, String> byId(Settings<K> settings) {
        Map<String, String> values = new LinkedHashMap<>();
        settings.only(settings::has).values().forEach((setting, value) -> values.put(setting.id(), value));
        return Collections.unmodifiableMap(values);
    }

    static String numbered(String stem, int number) {
        return stem + (number < 10 ? "0" : "") + number;
    }

    private static Settings<NodeSetting> read(StringTokenizer cells) {
        Map<NodeSetting, String> values = new EnumMap<>(NodeSetting.class);
        values.put(NodeSetting.CORES, cells.nextToken());
        values.put(NodeSetting.MEMORY, Long.toString(Long.parseLong(cells.nextToken()) << 30));
        for (NodeSetting setting : List.of(
                NodeSetting.GPUS, NodeSetting.WEIGHT, NodeSetting.SPEED, NodeSetting.QUEUES, NodeSetting.FEATURES)) {
            values.put(setting, cells.nextToken());
        }
        while (cells.hasMoreTokens()) {
            values.put(NodeSetting.valueOf(cells.nextToken()), cells.nextToken());
        }
        return new Settings<>(values);
    }
}
