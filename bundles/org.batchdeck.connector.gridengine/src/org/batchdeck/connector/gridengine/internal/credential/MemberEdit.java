package org.batchdeck.connector.gridengine.internal.credential;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.setting.Setting;

/** Edits a user or a Unix group: its places in lists, and a user's record, level and limits. */
record MemberEdit(Edit edit) {
    void apply() {
        Directory now = edit.now();
        boolean user = edit.action().schema().kind().id().equals(Credential.USER);
        String entry = user ? edit.name() : "@" + edit.name();
        lists(entry, CredentialSchemas.LISTS, CredentialSchemas.ACCESS_LIST);
        lists(entry, CredentialSchemas.IN_DEPARTMENT, CredentialSchemas.DEPARTMENT);
        edit.known(CredentialSchemas.PROJECTS, "project", name -> now.has(Type.PROJECT, name))
                .ifPresent(wanted -> {
                    Set<String> all = new TreeSet<>(wanted);
                    now.listsOf(entry).stream()
                            .flatMap(list -> Stream.ofNullable(now.projectOf(list)))
                            .forEach(all::add);
                    all.forEach(project -> new ProjectEdit(edit).enrol(project, entry, wanted.contains(project)));
                });
        if (user) {
            edit.value(CredentialSchemas.LEVEL).ifPresent(this::level);
            new QuotaEdit(edit).limit(Type.USER);
            record();
        } else if (edit.deletes()) {
            level(entry, "");
        } else if (now.listsOf(entry).isEmpty()) {
            throw new Edit.Refused(
                    "Grid Engine knows a Unix group only while it is in a project, an access list or a department.");
        }
    }

    private void lists(String entry, Setting setting, String kind) {
        Predicate<String> suits = list -> edit.now().kindOf(list).equals(kind);
        edit.known(setting, kind.replace('-', ' '), suits).ifPresent(wanted -> {
            if (wanted.contains(Directory.DEFAULT_DEPARTMENT)) {
                throw setting.refusal("Leave it empty for the default department.");
            }
            List.copyOf(edit.now().listsOf(entry)).stream()
                    .filter(suits)
                    .forEach(list -> edit.draft().enrol(list, entry, wanted.contains(list)));
            wanted.forEach(list -> edit.draft().enrol(list, entry, true));
        });
    }

    private void level(String level) {
        if (edit.name().equals("root") && !level.equals("administrator")) {
            throw new Edit.Refused("In Grid Engine root is always a manager.");
        }
        level(edit.name(), level);
    }

    private void level(String entry, String level) {
        edit.draft().enrol(Directory.MANAGERS, entry, level.equals("administrator"));
        edit.draft().enrol(Directory.OPERATORS, entry, level.equals("operator"));
    }

    private void record() {
        Directory now = edit.now();
        String name = edit.name();
        Optional<String> kind = edit.action().value(CredentialSchemas.RECORD);
        if (edit.deletes()) {
            edit.warnOfRules(Rule.USERS, name);
            dropRecord();
            return;
        }
        edit.known(CredentialSchemas.DEFAULT_PROJECT, "project", project -> now.has(Type.PROJECT, project));
        Map<String, String> lines = edit.attributes();
        Map<String, String> blank = Map.of("fshare", "0", "oticket", "0", "default_project", Directory.NONE);
        boolean namedElsewhere =
                !now.listsOf(name).isEmpty() || !now.limits(Type.USER, name).isEmpty();
        if (kind.equals(Optional.of(CredentialSchemas.NO_RECORD))) {
            if (!namedElsewhere
                    || blank.entrySet().stream()
                            .anyMatch(line -> !line.getValue()
                                    .equals(lines.getOrDefault(
                                            line.getKey(),
                                            now.get(Type.USER, name).getOrDefault(line.getKey(), line.getValue()))))) {
                throw new Edit.Refused(
                        "A user needs a record for shares, tickets or a default project, or when nothing else names them.");
            }
            dropRecord();
            return;
        }
        if (!now.has(Type.USER, name)) {
            boolean asked = edit.creates() || kind.isPresent();
            if (!asked && namedElsewhere && blank.entrySet().containsAll(lines.entrySet())) {
                return;
            }
            edit.draft().set(Type.USER, name, blank);
            edit.draft().set(Type.USER, name, Map.of("delete_time", "0"));
            if (!asked) {
                edit.draft().set(Type.USER, name, now.automatic());
                edit.steps().warn("This makes a permanent user record for %s, which undo leaves.", List.of(name));
            }
        }
        kind.ifPresent(it -> lines.put("delete_time", it.equals(CredentialSchemas.AUTOMATIC) ? expiry() : "0"));
        edit.draft().set(Type.USER, name, lines);
        warn(lines);
    }

    private void warn(Map<String, String> lines) {
        Map<String, String> object = edit.now().get(Type.USER, edit.name());
        if (!lines.isEmpty() && !object.getOrDefault("delete_time", "0").equals("0")) {
            edit.steps()
                    .warn(
                            "Grid Engine will delete the automatic record of %s, with its shares and default project, unless it is made permanent.",
                            List.of(edit.name()));
        }
        for (String project : Stanzas.items(object.get("default_project"))) {
            if (!edit.now().mayAdmit(project, edit.name())) {
                edit.steps()
                        .warn(
                                "The default project does not admit %s, so jobs that name no other are rejected.",
                                List.of(edit.name()));
            }
        }
    }

    private void dropRecord() {
        if (edit.now().has(Type.USER, edit.name()) && edit.now().shareTree.contains(edit.name())) {
            throw new Edit.Refused("It is in the share tree; delete its nodes there first.");
        }
        edit.draft().put(Type.USER, edit.name(), Map.of());
    }

    /** The end of tomorrow, so that a plan that is made again has the same commands. */
    private static String expiry() {
        return Long.toString(Instant.now()
                .truncatedTo(ChronoUnit.DAYS)
                .plus(Duration.ofDays(2))
                .getEpochSecond());
    }
}
