package org.batchdeck.connector.slurm.internal.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.text.Words;

/** The accounts, users and QoS that accounting has for this cluster, with their shares and limits. */
final class Associations {
    private static final String FIELDS = """
            format=Account,User,Partition,ParentName,Share,Priority,GrpJobs,GrpTRES,GrpSubmit,GrpWall,GrpTRESMins,\
            GrpTRESRunMins,MaxJobs,MaxTRES,MaxTRESPerNode,MaxSubmit,MaxWall,MaxTRESMins,QOS,DefaultQOS""";

    private Associations() {}

    static Reading<List<Credential>> read(Commands commands, Config config, Supplier<Caller> caller, Instant now) {
        if (!config.accounting()) {
            return Reading.of(List.of(), now);
        }
        List<String> hidden = Database.read(commands).hidden();
        List<Credential> all = new ArrayList<>();
        Map<String, Credential> users = new TreeMap<>();
        for (Map<String, String> row : table(commands, "associations", "cluster=" + config.cluster(), FIELDS)) {
            String account = take(row, "Account");
            String name = take(row, "User");
            String partition = take(row, "Partition");
            String parent = take(row, "Par Name") + take(row, "ParentName");
            if (name.isEmpty()) {
                all.add(new Credential("account", account, Words.items(parent), row));
                continue;
            }
            Credential user =
                    users.computeIfAbsent(name, key -> new Credential("user", key, new ArrayList<>(), new TreeMap<>()));
            if (!user.parents().contains(account)) {
                user.parents().add(account);
            }
            String where = " in " + account + (partition.isEmpty() ? "" : "/" + partition);
            row.forEach((setting, value) -> user.settings().put(setting + where, value));
        }
        for (Map<String, String> row : table(commands, "users", "format=User,DefaultAccount,AdminLevel")) {
            Credential user = users.get(take(row, "User"));
            if (user != null) {
                user.settings().putAll(row);
            }
        }
        all.addAll(users.values());
        table(commands, "qos").forEach(row -> all.add(new Credential("qos", take(row, "Name"), List.of(), row)));
        boolean partial = (hidden.contains("users") || hidden.contains("accounts"))
                && !caller.get().operator();
        return Reading.of(List.copyOf(all), now)
                .partly(
                        partial
                                ? "Slurm shows " + caller.get().name() + " only some users and accounts (PrivateData)."
                                : null);
    }

    /** Each row's values by their headings, without the empty ones. */
    private static List<Map<String, String>> table(Commands commands, String... subject) {
        List<String[]> lines = commands.text(
                        Stream.concat(Stream.of("sacctmgr", "--parsable2", "show"), Stream.of(subject))
                                .toArray(String[]::new))
                .lines()
                .filter(line -> line.contains("|"))
                .map(line -> line.split("\\|", -1))
                .toList();
        List<Map<String, String>> rows = new ArrayList<>();
        for (int line = 1; line < lines.size(); line++) {
            String[] headings = lines.getFirst();
            String[] cells = lines.get(line);
            if (cells.length != headings.length) {
                throw Fault.failed("sacctmgr's list of " + subject[0] + " cannot be read: a name in it has a |.");
            }
            Map<String, String> row = new TreeMap<>();
            IntStream.range(0, cells.length)
                    .filter(i -> !cells[i].isEmpty())
                    .forEach(i -> row.put(headings[i], cells[i]));
            rows.add(row);
        }
        return rows;
    }

    private static String take(Map<String, String> row, String heading) {
        return Objects.requireNonNullElse(row.remove(heading), "");
    }
}
