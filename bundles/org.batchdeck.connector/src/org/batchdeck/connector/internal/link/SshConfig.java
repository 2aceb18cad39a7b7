package org.batchdeck.connector.internal.link;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Destination;

/**
 * What {@code ~/.ssh/config} says of one destination. MINA's reader passes over {@code Include} and stops at
 * {@code Match}, which real files have.
 */
public final class SshConfig {
    private static final Set<String> USED = Set.of(
            "hostname",
            "user",
            "port",
            "identityfile",
            "identitiesonly",
            "identityagent",
            "proxyjump",
            "proxycommand",
            "userknownhostsfile",
            "globalknownhostsfile",
            "hostkeyalias");
    private static final Pattern LINE = Pattern.compile("\\s*(\\w+)[\\s=]+(.*)");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");
    private static final int DEEPEST = 16;

    private final Account account;
    private final Destination destination;
    private final Map<String, List<String>> values = new HashMap<>();
    private final List<String> keys = new ArrayList<>();

    /** Whether the lines of a block hold for the destination. */
    private enum Scope {
        YES,
        NO,
        UNKNOWN
    }

    private SshConfig(Account account, Destination destination) {
        this.account = account;
        this.destination = destination;
        read(account.home().resolve(".ssh/config"), 0);
    }

    /** The jump hosts in the order that they are passed, and the destination last. */
    public static List<HostSettings> route(Account account, Destination destination) {
        return route(account, destination, 0);
    }

    private static List<HostSettings> route(Account account, Destination destination, int depth) {
        SshConfig config = new SshConfig(account, destination);
        if (config.value("proxycommand").isPresent()) {
            throw config.unsupported("a ProxyCommand");
        }
        if (depth > DEEPEST) {
            throw Fault.failed("The jump hosts of " + destination.host() + " in ~/.ssh/config form a circle.");
        }
        List<HostSettings> route = new ArrayList<>();
        for (String jump : Words.items(config.value("proxyjump").orElse(""))) {
            Destination hop = Destination.parse(jump.replaceFirst("^ssh://", ""));
            route.addAll(
                    route.isEmpty() ? route(account, hop, depth + 1) : List.of(new SshConfig(account, hop).settings()));
        }
        route.add(config.settings());
        return route;
    }

    /** None when there is no such file. */
    static List<String> lines(Path file) {
        try {
            return Files.exists(file)
                    ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                            .replace("\uFEFF", "")
                            .lines()
                            .toList()
                    : List.of();
        } catch (IOException e) {
            throw Fault.failed(file + " cannot be read", e);
        }
    }

    private HostSettings settings() {
        List<String> keyFiles =
                keys.isEmpty() ? List.of("~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa") : keys;
        Stream<String> knownHosts = Stream.concat(
                values.getOrDefault("userknownhostsfile", List.of("~/.ssh/known_hosts")).stream(),
                values.getOrDefault("globalknownhostsfile", List.of("/etc/ssh/ssh_known_hosts")).stream());
        String agent =
                values.getOrDefault("identityagent", List.of("SSH_AUTH_SOCK")).getFirst();
        return new HostSettings(
                user(),
                name(),
                port(),
                keyFiles.stream().map(this::path).toList(),
                value("identitiesonly").filter("yes"::equalsIgnoreCase).isPresent(),
                agent.contains("SSH_AUTH_SOCK")
                        ? Optional.ofNullable(account.agent()).map(Path::of)
                        : value("identityagent").map(this::path),
                knownHosts.map(this::path).toList(),
                value("hostkeyalias"));
    }

    private void read(Path file, int depth) {
        Scope scope = Scope.YES;
        for (String text : lines(file)) {
            Matcher line = LINE.matcher(text);
            List<String> words = line.matches() ? words(line.group(2)) : List.of();
            String keyword = words.isEmpty() ? "" : line.group(1).toLowerCase(Locale.ROOT);
            if (keyword.equals("host")) {
                scope = HostPatterns.match(words, destination.host()) ? Scope.YES : Scope.NO;
            } else if (keyword.equals("match")) {
                scope = match(words.iterator());
            } else if (scope == Scope.UNKNOWN && (USED.contains(keyword) || keyword.equals("include"))) {
                throw unsupported("a Match that only ssh can judge");
            } else if (scope == Scope.YES && keyword.equals("include") && depth < DEEPEST) {
                words.forEach(word -> included(word).forEach(other -> read(other, depth + 1)));
            } else if (scope == Scope.YES && keyword.equals("identityfile")) {
                keys.add(words.getFirst());
            } else if (scope == Scope.YES && !(keyword.startsWith("proxy") && hasProxy())) {
                values.putIfAbsent(keyword, words);
            }
        }
    }

    /** The two ways compete, and the first one written wins. */
    private boolean hasProxy() {
        return values.containsKey("proxyjump") || values.containsKey("proxycommand");
    }

    private Scope match(Iterator<String> words) {
        Scope scope = Scope.YES;
        while (words.hasNext()) {
            String word = words.next().toLowerCase(Locale.ROOT);
            if (word.equals("all") || word.equals("final")) {
                continue;
            }
            List<String> patterns =
                    word.endsWith("canonical") || !words.hasNext() ? List.of() : Words.items(words.next());
            String subject = switch (word.replaceFirst("^!", "")) {
                case "host" -> name();
                case "originalhost" -> destination.host();
                case "user" -> user();
                case "localuser" -> account.user();
                default -> null;
            };
            if (subject == null) {
                scope = Scope.UNKNOWN;
            } else if (HostPatterns.match(patterns, subject) == word.startsWith("!")) {
                return Scope.NO;
            }
        }
        return scope;
    }

    private List<Path> included(String pattern) {
        int slash = pattern.lastIndexOf('/');
        Path folder = account.home().resolve(".ssh").resolve(path(pattern.substring(0, slash + 1)));
        List<String> names = List.of(pattern.substring(slash + 1));
        return Stream.ofNullable(folder.toFile().listFiles())
                .flatMap(Stream::of)
                .filter(file -> file.isFile() && HostPatterns.match(names, file.getName()))
                .filter(file ->
                        !file.getName().startsWith(".") || names.getFirst().startsWith("."))
                .map(File::toPath)
                .sorted()
                .toList();
    }

    private static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .takeWhile(word -> !word.group().startsWith("#"))
                .map(word -> word.group(1) != null ? word.group(1) : word.group(2))
                .toList();
    }

    private Optional<String> value(String keyword) {
        return Optional.ofNullable(values.get(keyword)).map(List::getFirst).filter(value -> !value.equals("none"));
    }

    private String name() {
        return value("hostname").orElse("%h").replace("%h", destination.host());
    }

    private String user() {
        return Optional.ofNullable(destination.user()).or(() -> value("user")).orElse(account.user());
    }

    private int port() {
        String port = Optional.ofNullable(destination.port())
                .map(String::valueOf)
                .or(() -> value("port"))
                .orElse("22");
        if (!port.matches("[1-9]\\d{0,4}")) {
            throw Fault.failed("~/.ssh/config gives " + destination.host() + " the port " + Words.quote(port) + ".");
        }
        return Integer.parseInt(port);
    }

    private Path path(String text) {
        return Path.of(text.replaceFirst("^~(?=/)", "%d")
                .replace("%h", name())
                .replace("%n", destination.host())
                .replace("%p", String.valueOf(port()))
                .replace("%r", user())
                .replace("%u", account.user())
                .replace("%d", account.home().toString()));
    }

    private Fault unsupported(String what) {
        return Fault.failed("~/.ssh/config has " + what + " for " + destination.host()
                + "; choose the system's ssh (--system-ssh) for this connection.");
    }
}
