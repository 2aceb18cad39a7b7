package org.batchdeck.connector.gridengine.internal.credential;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.live.Config;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.transport.Call;
import org.jspecify.annotations.Nullable;

/**
 * Reads the {@link Directory}, and keeps the latest for plans. Each user and project costs the qmaster a request, so
 * a reading asks only for those that are new, those that a change has named, and the ones that it has kept the longest.
 */
public final class Directories {
    private static final int RENEWED = 500;
    /** A busy qmaster takes seconds for so many. */
    private static final int NAMES_PER_COMMAND = 1000;

    private static final Pattern BETWEEN_NAMES = Pattern.compile("\\\\n|[\\s,:]+");

    private final Commands commands;
    private final Map<String, Map<String, String>> users = new LinkedHashMap<>();
    private final Map<String, Map<String, String>> projects = new LinkedHashMap<>();
    private final Set<String> touched = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Directory latest;

    public Directories(Commands commands) {
        this.commands = commands;
    }

    /** Has the next reading ask for whatever a command names. Any thread may call this. */
    public void changedBy(Call call) {
        if (call.arguments().stream().anyMatch(word -> word.endsWith("qconf"))) {
            call.arguments().stream().flatMap(BETWEEN_NAMES::splitAsStream).forEach(touched::add);
        }
    }

    /** For the reading thread alone. */
    public void read(Config config) {
        for (String name : List.copyOf(touched)) {
            touched.remove(name);
            users.remove(name);
            projects.remove(name);
        }
        Directory directory = new Directory(
                config,
                commands.merged("-sconf", "global", "-ssconf"),
                commands.listing("-sstree")
                        .lines()
                        .filter(line -> line.startsWith("name="))
                        .map(line -> line.substring("name=".length()))
                        .collect(Collectors.toSet()));
        directory
                .all(Type.PROJECT)
                .putAll(renewed(projects, commands.names("-sprjl"), some -> commands.objects("-sprj", some)));
        directory
                .all(Type.USER)
                .putAll(renewed(
                        users,
                        commands.names("-suserl"),
                        some -> commands.objects("-suser", List.of(String.join(",", some)))));
        for (Map<String, String> list :
                inBulk(commands.names("-sul"), some -> commands.objects("-su", List.of(String.join(",", some))))) {
            String name = list.getOrDefault("name", "");
            Stanzas.items(list.remove("entries")).forEach(member -> directory.enrol(name, member, true));
            directory.put(Type.LIST, name, list);
        }
        commands.names("-sm").forEach(user -> directory.enrol(Directory.MANAGERS, user, true));
        commands.names("-so").forEach(user -> directory.enrol(Directory.OPERATORS, user, true));
        directory.all(Type.QUOTA).putAll(QuotaSet.parse(commands.listing("-srqs")));
        latest = directory;
    }

    public List<Credential> credentials() {
        return new Roster(latest()).credentials();
    }

    public Reading<List<Limit>> limits(Instant now) {
        return QuotaLimits.read(latest(), commands, now);
    }

    Directory latest() {
        Directory directory = latest;
        if (directory == null) {
            throw Fault.failed("The users and projects have not been read.");
        }
        return directory;
    }

    private static Map<String, Map<String, String>> renewed(
            Map<String, Map<String, String>> kept,
            List<String> names,
            Function<List<String>, List<Map<String, String>>> ask) {
        kept.keySet().retainAll(new HashSet<>(names));
        kept.keySet().stream().limit(RENEWED).toList().forEach(kept::remove);
        inBulk(names.stream().filter(name -> !kept.containsKey(name)).toList(), ask)
                .forEach(object -> kept.put(object.getOrDefault("name", ""), Map.copyOf(object)));
        return new TreeMap<>(kept);
    }

    private static List<Map<String, String>> inBulk(
            List<String> names, Function<List<String>, List<Map<String, String>>> ask) {
        List<Map<String, String>> objects = new ArrayList<>();
        for (int from = 0; from < names.size(); from += NAMES_PER_COMMAND) {
            objects.addAll(ask.apply(names.subList(from, Math.min(names.size(), from + NAMES_PER_COMMAND))));
        }
        return objects;
    }
}
