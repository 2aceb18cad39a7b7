package org.batchdeck.connector.slurm.internal.credentials;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The accounts, users, associations and QoS of one cluster. */
public final class CredentialReader {
    private final Tables tables;
    private final Map<String, Heritage> heritages = new HashMap<>();
    private final Map<String, List<Association>> ofUser = new HashMap<>();
    private final Map<String, List<String>> members = new HashMap<>();

    private CredentialReader(Tables tables) {
        this.tables = tables;
    }

    /** @param hidden why the caller sees only some; null if nothing is hidden */
    public static Reading<List<Credential>> read(
            Accounting slurm, Coordinators coordinators, Supplier<@Nullable String> hidden, Instant now) {
        if (!slurm.exists()) {
            return Reading.of(List.of(), now);
        }
        List<String> partial = new ArrayList<>();
        Tables tables = new Tables(
                slurm, coordinators, () -> Optional.ofNullable(hidden.get()).ifPresent(partial::add));
        if (tables.unreadable.get() > 0) {
            partial.add("Those with a | in their name are left out, since sacctmgr's lists cannot show them.");
        }
        return Reading.of(new CredentialReader(tables).all(), now)
                .partly(partial.isEmpty() ? null : String.join(" ", partial));
    }

    private List<Credential> all() {
        List<Credential> associations = associations();
        List<Credential> all = new ArrayList<>();
        tables.accounts.forEach((name, row) -> all.add(account(name, row)));
        ofUser.keySet().forEach(name -> tables.levels.putIfAbsent(name, ""));
        Map<List<Object>, Map<String, String>> alike = new HashMap<>();
        tables.levels.forEach((name, word) -> {
            String level = level(word);
            String usual = tables.defaults.getOrDefault(name, "");
            List<Association> own = ofUser.getOrDefault(name, List.of());
            // The level holds on every cluster of the database, with or without an association.
            if (!own.isEmpty() || !level.isEmpty()) {
                Set<String> accounts = new TreeSet<>();
                List<Credential.Ref> reaches = new ArrayList<>(own.size());
                for (Association one : own) {
                    accounts.add(one.account());
                    reaches.add(new Credential.Ref(Association.KIND, one.name()));
                }
                List<String> parents = List.copyOf(accounts);
                all.add(new Credential(
                        Credential.USER,
                        name,
                        parents,
                        List.copyOf(reaches),
                        alike.computeIfAbsent(List.of(parents, usual, level), key -> user(parents, usual, level)),
                        Map.of()));
            }
        });
        all.addAll(associations);
        tables.qos.forEach((name, values) -> {
            Fields.put(
                    values,
                    Fields.DESCRIPTION,
                    tables.qosTexts.getOrDefault(name, List.of("")).getFirst());
            all.add(new Credential(
                    Credential.QOS, name, List.of(), List.of(), Map.copyOf(values), replaced(name, values)));
        });
        return List.copyOf(all);
    }

    /** For a cap's QoS, the one that the account's jobs would have without it. */
    private Map<String, Entity.Inherited> replaced(String qos, Map<String, String> values) {
        return CapQos.of(qos, values)
                .filter(cap ->
                        tables.accounts.get(cap.account()) instanceof Tables.Row row && cap.binds(row.settings()))
                .map(cap -> Map.of(
                        Credential.STANDS_FOR,
                        new Entity.Inherited(
                                heritage(parent(cap.account()))
                                        .below("", Roster.merged(Map.of(), cap.earlier()))
                                        .usualQos(),
                                "account " + cap.account())))
                .orElse(Map.of());
    }

    private List<Credential> associations() {
        List<Credential> all = new ArrayList<>(tables.associations.size());
        Map<List<Object>, Heritage> alike = new HashMap<>();
        for (Tables.Row row : tables.associations) {
            Association one = row.of();
            ofUser.computeIfAbsent(one.user(), key -> new ArrayList<>(2)).add(one);
            members.computeIfAbsent(one.account(), key -> new ArrayList<>()).add(one.user());
            Heritage above = heritage(one.account());
            Heritage heritage = alike.computeIfAbsent(
                    List.of(above.handedDown(), row.settings()), key -> above.below("", row.settings()));
            List<Credential.Ref> reaches = one.partition().isEmpty()
                    ? heritage.qos()
                    : Stream.concat(
                                    heritage.qos().stream(),
                                    Stream.of(new Credential.Ref(Credential.QUEUE, one.partition())))
                            .toList();
            all.add(new Credential(
                    Association.KIND,
                    one.name(),
                    List.of(one.account()),
                    reaches,
                    row.settings(),
                    heritage.inherited()));
        }
        return all;
    }

    private Credential account(String name, Tables.Row row) {
        Map<String, String> values = new HashMap<>(row.settings());
        Heritage heritage = heritage(name);
        Map<String, Entity.Inherited> inherited = heritage.inherited();
        Fields.put(values, CredentialSetting.PARENT, parent(name));
        Fields.put(values, CredentialSetting.MEMBERS, Fields.joined(members.getOrDefault(name, List.of())));
        List<String> texts = tables.accountTexts.getOrDefault(name, List.of("", ""));
        Fields.put(values, Fields.DESCRIPTION, texts.getFirst());
        Fields.put(values, Fields.ORGANIZATION, texts.getLast());
        List<String> above = coordinators(parent(name));
        Fields.put(
                values,
                CredentialSetting.COORDINATORS,
                Fields.joined(coordinators(name).stream()
                        .filter(user -> !above.contains(user))
                        .toList()));
        if (!above.isEmpty()) {
            String from = parent(name);
            while (coordinators(parent(from)).containsAll(above)) {
                from = parent(from);
            }
            inherited = new HashMap<>(inherited);
            inherited.put(
                    CredentialSetting.COORDINATORS.id(), new Entity.Inherited(Fields.joined(above), "account " + from));
        }
        return new Credential(
                Credential.ACCOUNT,
                name,
                parent(name).isEmpty() ? List.of() : List.of(parent(name)),
                heritage.qos(),
                Map.copyOf(values),
                Map.copyOf(inherited));
    }

    private static Map<String, String> user(List<String> accounts, String usual, String level) {
        Map<String, String> values = new HashMap<>();
        Fields.put(values, CredentialSetting.ACCOUNT_LIST, String.join(",", accounts));
        Fields.put(values, CredentialSetting.DEFAULT_ACCOUNT, usual);
        Fields.put(values, Fields.LEVEL, level);
        return Map.copyOf(values);
    }

    private static String level(String word) {
        return switch (word) {
            case "Operator" -> "operator";
            case "Administrator" -> "administrator";
            default -> "";
        };
    }

    private List<String> coordinators(String account) {
        return Words.items(tables.coordinators.getOrDefault(account, ""));
    }

    private String parent(String account) {
        return tables.parents.getOrDefault(account, "");
    }

    private Heritage heritage(String account) {
        Heritage known = heritages.get(account);
        if (known == null) {
            known = tables.accounts.get(account) instanceof Tables.Row row
                    ? heritage(parent(account)).below("account " + account, row.settings())
                    : Heritage.NONE;
            heritages.put(account, known);
        }
        return known;
    }
}
