package org.batchdeck.organization.internal.enrol;

import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.SheetFile;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What a file of users would change, and which of its rows cannot be used. */
public final class UserImport {
    private final SheetFile.Sheet sheet;
    private final Map<String, Setting> columns = new LinkedHashMap<>();
    private final Enrolment enrolment;
    private final @Nullable Places places;
    private final Known known;
    private final ZonedDateTime now;
    private final Map<String, Claim> claims = new LinkedHashMap<>();
    private final Map<Long, String> rejects = new TreeMap<>();
    private final List<Enrolment.Difference> differences;

    /** What the lines of one user come to. */
    private record Claim(List<Long> lines, Map<String, String> values, List<String> joins) {}

    private UserImport(Path file, Editing editing, Optional<Editing> within, ZonedDateTime now) {
        Cluster cluster = editing.cluster();
        this.now = now;
        UserFile format = new UserFile(
                Stream.concat(Stream.of(editing), within.stream())
                        .flatMap(one -> one.settings(EditAction.Verb.MODIFY).stream())
                        .toList(),
                editing.schema().lacking(),
                label ->
                        cluster.driver().map(driver -> driver.inOwnWords(label)).orElse(label));
        sheet = format.file().read(file);
        for (String column : sheet.rows().getFirst().cells().keySet()) {
            if (!column.equals(UserFile.USER)
                    && sheet.rows().stream()
                            .anyMatch(
                                    row -> !row.cells().getOrDefault(column, "").isEmpty())) {
                columns.put(column, format.settingOf(column));
            }
        }
        Snapshot snapshot = cluster.fresh(Set.of(Part.CREDENTIALS));
        enrolment = new Enrolment(editing, snapshot);
        places = within.map(one -> new Places(one, enrolment, snapshot)).orElse(null);
        known = Known.in(snapshot);
        for (SheetFile.Row row : sheet.rows()) {
            try {
                take(row);
            } catch (Fault fault) {
                rejects.put(row.line(), fault.sentence());
            }
        }
        // One whom the scheduler knows may have left, and must still be editable.
        List<String> newcomers =
                claims.keySet().stream().filter(user -> !enrolment.exists(user)).toList();
        for (String login : newcomers.isEmpty() ? newcomers : cluster.session().unknownUsers(newcomers)) {
            Objects.requireNonNull(claims.remove(login))
                    .lines()
                    .forEach(line -> rejects.put(line, "Cluster " + cluster.name() + " has no login " + login + "."));
        }
        claims.forEach((user, claim) -> enrolment.want(user, claim.values(), claim.joins()));
        differences = new ArrayList<>(enrolment.differences());
        if (places != null) {
            places.settle((user, account) -> claims.get(user) instanceof Claim claim
                    && accountsOf(user, claim.values(), claim.joins()).contains(account));
            differences.addAll(places.differences());
        }
    }

    /** It waits for the scheduler. */
    public static UserImport read(Path file, Editors editors, Cluster cluster, ZoneId zone) {
        return new UserImport(
                file,
                editors.of(cluster, CredentialKind.USER, CredentialKind.KEEPABLE),
                Places.editing(editors, cluster),
                ZonedDateTime.now(zone));
    }

    /** A sentence for each, with its line. */
    public List<String> rejects() {
        return rejects.entrySet().stream()
                .map(reject -> "Line " + reject.getKey() + ": " + reject.getValue())
                .toList();
    }

    public List<String> summary() {
        Map<Boolean, Set<String>> users = differences.stream()
                .map(this::userOf)
                .collect(Collectors.groupingBy(user -> !enrolment.exists(user), Collectors.toSet()));
        int added = users.getOrDefault(true, Set.of()).size();
        int changed = users.getOrDefault(false, Set.of()).size();
        List<String> lines = new ArrayList<>(List.of(String.format(
                Locale.ROOT,
                "It adds %s, changes %,d, and leaves %,d unchanged.",
                Words.count(added, "user"),
                changed,
                enrolment.size() - added - changed)));
        if (!sheet.ignored().isEmpty()) {
            lines.add("These columns are no settings of a user, and are ignored: " + Words.some(sheet.ignored()) + ".");
        }
        return lines;
    }

    public Table differences() {
        return Table.of(
                List.<Field<Enrolment.Difference>>of(
                        Field.of("user", "User", Unit.TEXT, Enrolment.Difference::user),
                        Field.of("new-user", "New user", Unit.FLAG, one -> !enrolment.exists(userOf(one))),
                        Field.of(
                                "setting",
                                "Setting",
                                Unit.TEXT,
                                one -> one.setting() instanceof Setting setting ? setting.id() : ""),
                        Field.of("before", "Before", Unit.TEXT, one -> shown(one, one.before())),
                        Field.of("after", "After", Unit.TEXT, one -> shown(one, one.after()))),
                differences);
    }

    /** A line for each user who changes. */
    public List<String> described() {
        return differences.stream()
                .collect(Collectors.groupingBy(
                        one -> one.user() + (one.isNew() ? " (new)" : ""),
                        LinkedHashMap::new,
                        Collectors.mapping(this::words, Collectors.joining("; "))))
                .entrySet()
                .stream()
                .map(user -> Words.oneLine(user.getKey() + ": " + user.getValue()))
                .toList();
    }

    public List<Action> actions() {
        return Stream.concat(enrolment.actions().stream(), places == null ? Stream.empty() : places.actions().stream())
                .toList();
    }

    /** A row counts whole or not at all. */
    private void take(SheetFile.Row row) {
        if (row.overflows()) {
            throw Fault.badInput("It has more cells than the heading; put a list with commas in quotes.");
        }
        String user = CredentialKind.USER.checkedName(row.cells().getOrDefault(UserFile.USER, ""));
        if (user.isEmpty()) {
            throw Fault.badInput("It names no user.");
        }
        Claim claim = claims.getOrDefault(user, new Claim(new ArrayList<>(), new HashMap<>(), new ArrayList<>()));
        Map<String, String> values = new HashMap<>();
        Map<String, String> placed = new HashMap<>();
        columns.forEach((column, setting) -> {
            String cell = row.cells().getOrDefault(column, "");
            if (!cell.isEmpty()) {
                String value = UserFile.normal(setting, cell, sheet.separator(), now);
                known.require(setting, value);
                if (places != null && places.holds(column)) {
                    placed.put(column, value);
                    return;
                }
                if (!setting.same(value, claim.values().getOrDefault(column, value))) {
                    throw setting.refusal("An earlier line gives " + user + " another value.");
                }
                values.put(column, value);
            }
        });
        List<String> joins = Words.items(Objects.requireNonNullElse(values.remove(UserFile.JOINS), ""));
        if (places != null && !placed.isEmpty()) {
            Map<String, String> all = new HashMap<>(claim.values());
            all.putAll(values);
            List<String> named =
                    joins.isEmpty() ? Words.items(values.getOrDefault(CredentialSetting.ACCOUNT_LIST.id(), "")) : joins;
            places.take(user, named, accountsOf(user, all, claim.joins()), placed);
        }
        claim.joins().addAll(joins);
        claim.values().putAll(values);
        claim.lines().add(row.line());
        claims.put(user, claim);
    }

    /** Those that a user is left with. A new one who is given only a default account gets that. */
    private Set<String> accountsOf(String user, Map<String, String> values, List<String> joins) {
        Set<String> accounts = new TreeSet<>(
                values.get(CredentialSetting.ACCOUNT_LIST.id()) instanceof String list
                        ? Words.items(list)
                        : enrolment.accountsOf(user));
        accounts.addAll(joins);
        return accounts.isEmpty()
                ? Set.copyOf(Words.items(values.getOrDefault(CredentialSetting.DEFAULT_ACCOUNT.id(), "")))
                : accounts;
    }

    private String userOf(Enrolment.Difference one) {
        return places == null || claims.containsKey(one.user()) ? one.user() : places.userOf(one.user());
    }

    private String words(Enrolment.Difference one) {
        return one.setting() instanceof Setting setting
                ? setting.id() + " " + (one.isNew() ? "" : shown(one, one.before()) + " → ") + shown(one, one.after())
                : "no settings";
    }

    private String shown(Enrolment.Difference one, String value) {
        return !value.isEmpty() && one.setting() instanceof Setting setting
                ? setting.description().form().typed(value, now.getZone())
                : UserFile.UNSET;
    }
}
