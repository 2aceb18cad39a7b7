package org.batchdeck.connector.slurm.internal.live;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.jspecify.annotations.Nullable;

/**
 * The user that Slurm takes us for. A wrapper may run its commands as another user, or on another machine, so this
 * process's own user says nothing.
 *
 * @param name the user id when no name is known
 * @param groups null when they cannot be told
 * @param superuser whether it is root or SlurmUser
 * @param operator whether PrivateData leaves it alone
 */
record Caller(String name, @Nullable List<String> groups, boolean superuser, boolean operator) {
    private static final Pattern UID = Pattern.compile("(?m)^users\\s*= (\\d+)$");
    private static final Pattern OWNER = Pattern.compile("(?m)^(?!\\d+~)(.+)~owner$");
    private static final Pattern LOGIN = Pattern.compile("uid=\\d+\\((.+?)\\) gid=(.*?)(?: context=.*)?");
    private static final Pattern GROUP = Pattern.compile("\\(([^)]+)\\)");

    static Caller read(Commands commands, Config config) {
        // The one place where every release, with or without accounting, prints the caller: the filter behind --me.
        String own = commands.text(
                "squeue", "--me", "--verbose", "--all", "--local", "--noheader", "--Format=UserName:~owner");
        String uid = first(UID, own).orElseThrow(() -> Fault.failed("squeue does not tell which user it runs as."));
        Matcher record = Pattern.compile("(?m)^UserName=(.+)\\(" + uid + "\\) .*AdminLevel=(\\w+)")
                // The controller's own copy of the users, which it has even while slurmdbd is down.
                .matcher(config.accounting() ? optional(commands, "scontrol", "show", "assoc_mgr", "flags=users") : "");
        boolean recorded = record.find();
        Matcher login = login(commands, uid);
        String name = recorded ? record.group(1) : first(OWNER, own).orElse(login.matches() ? login.group(1) : uid);
        List<String> groups = login.matches() && login.group(1).equals(name) ? groups(login) : null;
        boolean superuser = config.trusts(uid);
        return new Caller(
                name,
                groups,
                superuser,
                superuser || (recorded && Set.of("Operator", "Administrator").contains(record.group(2))));
    }

    /** Someone else, as far as their access to partitions goes. */
    static Caller named(Commands commands, String user) {
        return new Caller(user, groupsOf(commands, user), user.equals("root"), false);
    }

    /** The primary group comes first. Null for a user who is not known. */
    static @Nullable List<String> groupsOf(Commands commands, String user) {
        Matcher login = login(commands, user);
        return login.matches() ? groups(login) : null;
    }

    private static Matcher login(Commands commands, String user) {
        // A command folder of wrappers may have an id that sees the cluster's users; Slurm's own folder has none.
        String ids = optional(commands, "id", user);
        return LOGIN.matcher((ids.isEmpty() ? optional(commands, "/usr/bin/id", user) : ids).strip());
    }

    private static List<String> groups(Matcher login) {
        return GROUP.matcher(login.group(2))
                .results()
                .map(group -> group.group(1))
                .distinct()
                .toList();
    }

    private static Optional<String> first(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).findFirst();
    }

    /** An answer that only adds detail: without it the caller has no groups, and is taken for an ordinary user. */
    private static String optional(Commands commands, String... arguments) {
        try {
            return commands.text(arguments);
        } catch (Fault e) {
            return "";
        }
    }
}
