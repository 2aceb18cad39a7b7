package org.batchdeck.connector.gridengine.internal.credential;

import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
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

    private static final Pattern BETWEEN_NAMES = Pattern.compile("\\\\n|[\\s,:]+");

    private final Commands commands;
    private final Map<String, Map<String, String>> users = new LinkedHashMap<>();
    private final Map<String, Map<String, String>> projects = new LinkedHashMap<>();
    private final Set<String> touched = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Directory latest;
    private @Nullable Directory limiting;

    public Directories(Commands commands) {
        this.commands = commands;
    }

    /** Has the next reading ask for whatever a command names. Any thread may call this. */
    public void changedBy(Call call) {
        if (call.arguments().stream().anyMatch(word -> word.endsWith("qconf"))) {
            call.arguments().stream().flatMap(BETWEEN_NAMES::splitAsStream).forEach(touched::add);
        }
    }

    /**
     * For the reading thread alone.
     *
     * @param records whether the users' and projects' own lines are wanted; limits need only their names
     */
    public void read(Config config, boolean records) {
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
        Listing allProjects = new Listing(commands, "-sprjl", "-sprj", false);
        Listing allUsers = new Listing(commands, "-suserl", "-suser", true);
        if (records) {
            directory.all(Type.PROJECT).putAll(renewed(projects, allProjects));
            directory.all(Type.USER).putAll(renewed(users, allUsers));
        } else {
            allProjects.names().forEach(name -> directory.put(Type.PROJECT, name, Map.of("name", name)));
            allUsers.names().forEach(name -> directory.put(Type.USER, name, Map.of("name", name)));
        }
        Listing lists = new Listing(commands, "-sul", "-su", true);
        for (Map<String, String> list : lists.objects(lists.names())) {
            String name = list.getOrDefault("name", "");
            Stanzas.items(list.remove("entries")).forEach(member -> directory.enrol(name, member, true));
            directory.put(Type.LIST, name, list);
        }
        commands.names("-sm").forEach(user -> directory.enrol(Directory.MANAGERS, user, true));
        commands.names("-so").forEach(user -> directory.enrol(Directory.OPERATORS, user, true));
        directory.all(Type.QUOTA).putAll(QuotaSet.parse(commands.listing("-srqs")));
        limiting = directory;
        if (records) {
            latest = directory;
        }
    }

    public List<Credential> credentials() {
        return new Roster(latest()).credentials();
    }

    public Reading<List<Limit>> limits(Instant now) {
        return QuotaLimits.read(Objects.requireNonNull(limiting), commands, now);
    }

    /** The nodes, parallel environments and global configuration that have one of the names in one of the attributes. */
    List<String> naming(Set<String> names, List<String> keys) {
        Map<String, Map<String, String>> objects = new TreeMap<>(Map.of("the global configuration", latest().global));
        Listing hosts = new Listing(commands, "-sel", "-se", false);
        hosts.objects(hosts.names()).forEach(host -> objects.put("node " + host.get("hostname"), host));
        commands.objects("-sp", commands.names("-spl"))
                .forEach(one -> objects.put("parallel environment " + one.get("pe_name"), one));
        objects.values()
                .removeIf(object -> keys.stream()
                        .flatMap(key -> Stanzas.items(object.get(key)).stream())
                        .noneMatch(names::contains));
        return List.copyOf(objects.keySet());
    }

    Directory latest() {
        Directory directory = latest;
        if (directory == null) {
            throw Fault.failed("The users and projects have not been read.");
        }
        return directory;
    }

    private static Map<String, Map<String, String>> renewed(Map<String, Map<String, String>> kept, Listing listing) {
        List<String> names = listing.names();
        kept.keySet().retainAll(new HashSet<>(names));
        kept.keySet().stream().limit(RENEWED).toList().forEach(kept::remove);
        listing.objects(names.stream().filter(name -> !kept.containsKey(name)).toList())
                .forEach(object -> kept.put(object.getOrDefault("name", ""), Map.copyOf(object)));
        return new TreeMap<>(kept);
    }
}
