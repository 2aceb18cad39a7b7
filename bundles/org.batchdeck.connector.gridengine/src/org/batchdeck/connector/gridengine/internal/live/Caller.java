package org.batchdeck.connector.gridengine.internal.live;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.model.Identity;

/** The user that the commands run as, with the projects and queues that are open to that user. */
public final class Caller {
    private static final Pattern LOGIN = Pattern.compile("uid=\\d+\\((.+?)\\) gid=\\d+(?:\\((.+?)\\))?");

    private final Commands commands;
    /** The user and the primary group, as access lists name them. Grid Engine knows no other group of a job. */
    private final List<String> names = new ArrayList<>();

    private Caller(Commands commands) {
        this.commands = commands;
    }

    public static Identity read(Commands commands) {
        return read(commands, List.of());
    }

    /** Another user, whose group is that of the machine where the commands run. */
    public static Identity of(String user, Commands commands) {
        return read(commands, List.of("--", user));
    }

    /** Where the managers include an access list, as later releases allow, that is left to the qmaster. */
    public static boolean mayBeManager(Commands commands) {
        String user = login(commands, List.of()).group(1);
        return commands.names("-sm").stream().anyMatch(manager -> manager.equals(user) || manager.startsWith("@"));
    }

    private static Matcher login(Commands commands, List<String> who) {
        Function<String, String> id = program ->
                commands.text(Stream.concat(Stream.of(program), who.stream()).toArray(String[]::new));
        // No command of Grid Engine's names the caller. An id beside wrappers knows whom they run as.
        Matcher login = LOGIN.matcher(known(() -> id.apply("id")).orElseGet(() -> id.apply("/usr/bin/id")));
        if (!login.find()) {
            throw Fault.failed("id does not name the user that Grid Engine's commands run as.");
        }
        return login;
    }

    private static Identity read(Commands commands, List<String> who) {
        Caller caller = new Caller(commands);
        Matcher login = login(commands, who);
        List<String> groups = Stream.ofNullable(login.group(2)).toList();
        caller.names.add(login.group(1));
        groups.forEach(group -> caller.names.add("@" + group));
        return new Identity(
                login.group(1),
                groups.isEmpty() ? null : groups,
                known(caller::projects).orElse(null),
                known(caller::queues).orElse(null),
                List.of());
    }

    private List<String> queues() {
        return commands.text("qselect", "-U", String.join(",", names))
                .lines()
                .map(instance -> instance.split("@", 2)[0])
                .distinct()
                .sorted()
                .toList();
    }

    private List<String> projects() {
        List<Map<String, String>> projects = commands.objects(
                "-sprj", commands.text("qconf", "-sprjl").lines().toList());
        Set<String> lists = projects.stream()
                .flatMap(project -> Stream.of("acl", "xacl").flatMap(key -> Stanzas.items(project.get(key)).stream()))
                .collect(Collectors.toSet());
        Set<String> memberOf = commands.objects("-su", lists).stream()
                .filter(list -> !Collections.disjoint(Stanzas.items(list.get("entries")), names))
                .map(list -> list.getOrDefault("name", ""))
                .collect(Collectors.toSet());
        return projects.stream()
                .filter(project -> Collections.disjoint(Stanzas.items(project.get("xacl")), memberOf))
                .filter(project -> Stanzas.items(project.get("acl")).isEmpty()
                        || !Collections.disjoint(Stanzas.items(project.get("acl")), memberOf))
                .map(project -> project.getOrDefault("name", ""))
                .toList();
    }

    private static <T> Optional<T> known(Supplier<T> question) {
        try {
            return Optional.of(question.get());
        } catch (Fault e) {
            return Optional.empty();
        }
    }
}
