package org.batchdeck.connector.slurm.internal.settings;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.config.ConfigFile;
import org.batchdeck.connector.config.FileEdit;
import org.batchdeck.connector.config.Patch;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.text.Words;

/** A working copy of slurm.conf and what it includes, as lines in the order that Slurm reads them. */
final class SlurmConf {
    static final String NODE = "NodeName";
    static final String PARTITION = "PartitionName";

    private static final Set<String> NOT_GLOBAL =
            Set.of("", "nodename", "partitionname", "nodeset", "downnodes", "frontendname");

    private final ConfigFile main;
    private final List<Place> places = new ArrayList<>();

    /** In the order of their first edits, in which they must be written. */
    private final Map<String, ConfigFile> edited = new LinkedHashMap<>();

    /** A line where it stands. */
    final class Place {
        private final ConfigFile file;
        private ConfLine line;

        private Place(ConfigFile file, ConfLine line) {
            this.file = file;
            this.line = line;
        }

        ConfLine line() {
            return line;
        }

        void edit(UnaryOperator<ConfLine> edit) {
            line = edit.apply(line);
            edited.putIfAbsent(file.path(), file);
        }

        /** Adds a line after it, with the file's own kind of line end. */
        Place followedBy(ConfLine next) {
            String end = file.text().contains("\r\n") ? "\r\n" : "\n";
            edit(own -> own.source().isEmpty() || own.source().endsWith("\n") ? own : new ConfLine(own.source() + end));
            Place added = new Place(file, new ConfLine(next.source() + end));
            places.add(places.indexOf(this) + 1, added);
            return added;
        }
    }

    /** @param included the files that an Include line names, given the cluster's name */
    SlurmConf(ConfigFile main, BiFunction<String, String, List<ConfigFile>> included) {
        this.main = main;
        take(main, included, new HashSet<>());
    }

    String path() {
        return main.path();
    }

    /** The lines of nodes or of partitions, each with what the DEFAULT lines above it give. */
    List<Stanza> stanzas(String kind) {
        List<Stanza> stanzas = new ArrayList<>();
        Map<String, String> defaults = Map.of();
        for (Place place : ofKind(kind)) {
            if (place.line.value(kind).orElse("").equalsIgnoreCase("DEFAULT")) {
                defaults = new HashMap<>(defaults);
                defaults.putAll(place.line.values());
            } else {
                stanzas.add(new Stanza(place, kind, defaults));
            }
        }
        return stanzas;
    }

    Optional<Stanza> partition(String name) {
        return stanzas(PARTITION).stream()
                .filter(one -> one.name().equals(name))
                .findFirst();
    }

    Set<String> nodes() {
        return stanzas(NODE).stream()
                .flatMap(one -> HostList.expand(one.name()).stream())
                .collect(Collectors.toSet());
    }

    /** A new line after the last of its kind, or else at the end. */
    Stanza add(String kind, String name) {
        List<Place> peers = ofKind(kind);
        (peers.isEmpty() ? places : peers).getLast().followedBy(new ConfLine("").with(kind, name));
        return stanzas(kind).getLast();
    }

    List<Place> ofKind(String kind) {
        String wanted = ConfLine.known(kind);
        return places.stream().filter(place -> place.line.kind().equals(wanted)).toList();
    }

    /** Of a key that is given twice, Slurm takes the last. Empty when it is not given. */
    String global(String key) {
        List<Place> holders = holders(key);
        return holders.isEmpty() ? "" : holders.getLast().line.value(key).orElse("");
    }

    /** @param value empty removes it */
    void setGlobal(String key, String value) {
        List<Place> holders = holders(key);
        if (value.isEmpty()) {
            holders.forEach(place -> place.edit(line -> line.without(key)));
        } else if (holders.isEmpty()) {
            places.reversed().stream()
                    .filter(place -> place.file.path().equals(path()) && !NOT_GLOBAL.contains(place.line.kind()))
                    .findFirst()
                    .orElseGet(places::getLast)
                    .followedBy(new ConfLine("").with(key, value));
        } else {
            holders.getLast().edit(line -> line.with(key, value));
        }
    }

    List<FileEdit> edits() {
        return Patch.of(edited.values().stream()
                        .map(file -> new FileEdit(
                                file,
                                file.with(places.stream()
                                        .filter(place -> place.file.path().equals(file.path()))
                                        .map(place -> place.line.source())
                                        .collect(Collectors.joining()))))
                        .toList())
                .edits();
    }

    /** All of it as one file, which Slurm can check away from its place. */
    ConfigFile whole() {
        return new ConfigFile(
                path(),
                places.stream()
                        .map(Place::line)
                        .filter(line -> line.included().isEmpty())
                        .map(ConfLine::source)
                        .map(source -> source.endsWith("\n") ? source : source + "\n")
                        .collect(Collectors.joining()),
                StandardCharsets.UTF_8);
    }

    private List<Place> holders(String key) {
        return places.stream()
                .filter(place -> !NOT_GLOBAL.contains(place.line.kind())
                        && place.line.value(key).isPresent())
                .toList();
    }

    private void take(ConfigFile file, BiFunction<String, String, List<ConfigFile>> included, Set<String> taken) {
        if (!taken.add(file.path())) {
            throw Fault.failed(Words.oneLine(file.path()) + " is included twice.");
        }
        for (ConfLine line : ConfLine.allIn(file)) {
            places.add(new Place(file, line));
            line.included()
                    .ifPresent(name ->
                            included.apply(name, global("ClusterName")).forEach(next -> take(next, included, taken)));
        }
    }
}
