package org.batchdeck.connector.gridengine.internal.credential;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.gridengine.internal.admin.Qconf;

/** Edits a project. Grid Engine admits to one only by lists, so its users are in a list of its own. */
record ProjectEdit(Edit edit) {
    void apply() {
        String name = edit.name();
        Directory now = edit.now();
        String own = Directory.own(Type.PROJECT, name);
        if (edit.deletes()) {
            delete(own);
            return;
        }
        Predicate<String> isList = list -> !now.kindOf(list).isEmpty();
        List<String> present = now.named(name, "acl");
        boolean open = edit.flag(CredentialSchemas.OPEN).orElse(!edit.creates() && present.isEmpty());
        List<String> admitted =
                edit.known(CredentialSchemas.ADMITTED, "access list", isList).orElse(others(name));
        if (open && !admitted.isEmpty()) {
            throw new Edit.Refused(
                    "A project is open to everyone or has access lists, not both; change the other setting too.");
        }
        if (edit.creates()) {
            edit.draft()
                    .put(
                            Type.PROJECT,
                            name,
                            Map.of("fshare", "0", "oticket", "0", "acl", Directory.NONE, "xacl", Directory.NONE));
        }
        edit.draft().set(Type.PROJECT, name, edit.attributes());
        edit.known(CredentialSchemas.DENIED, "access list", isList)
                .ifPresent(lists -> edit.draft().set(Type.PROJECT, name, Map.of("xacl", Qconf.list(lists))));
        edit.names(CredentialSchemas.MEMBERS).ifPresent(members -> edit.draft().fill(own, members));
        if (edit.creates()
                || Stream.of(CredentialSchemas.OPEN, CredentialSchemas.ADMITTED, CredentialSchemas.MEMBERS)
                        .anyMatch(setting -> edit.value(setting).isPresent())) {
            admit(name, open, admitted);
        }
        new QuotaEdit(edit).limit(Type.PROJECT);
    }

    /** For an edit of a user or a Unix group. */
    void enrol(String project, String member, boolean in) {
        String own = Directory.own(Type.PROJECT, project);
        if (edit.now().entries(own).contains(member) != in) {
            edit.draft().enrol(own, member, in);
            admit(project, edit.now().named(project, "acl").isEmpty(), others(project));
        }
    }

    private List<String> others(String project) {
        return edit.now().named(project, "acl").stream()
                .filter(list -> !list.equals(Directory.own(Type.PROJECT, project)))
                .toList();
    }

    /** With no list at all it would be open, so one that loses its last user keeps its own. */
    private void admit(String project, boolean open, List<String> others) {
        String own = Directory.own(Type.PROJECT, project);
        boolean empty = edit.now().entries(own).isEmpty();
        List<String> lists = new ArrayList<>(others);
        if (!open && (!empty || others.isEmpty())) {
            lists.add(own);
        }
        if (empty && !lists.contains(own)) {
            edit.draft().put(Type.LIST, own, Map.of());
        } else if (!edit.now().has(Type.LIST, own)) {
            edit.draft().put(Type.LIST, own, ListEdit.BLANK);
        }
        if (!Set.copyOf(lists).equals(Set.copyOf(edit.now().named(project, "acl")))) {
            edit.draft().set(Type.PROJECT, project, Map.of("acl", Qconf.list(lists)));
        }
        if (open && !empty) {
            edit.steps().warn("Whoever its users are, %s stays open to everyone.", List.of(project));
        }
    }

    private void delete(String own) {
        Directory now = edit.now();
        String name = edit.name();
        if (name.equals(now.automatic().get("default_project"))) {
            throw new Edit.Refused(
                    "New users get it as their default project, so their jobs would be rejected; change the policy's auto-user-default-project first.");
        }
        edit.warnOfRules(Rule.PROJECTS, name);
        edit.warnOfUse(edit.queuesNaming("projects", "xprojects"));
        edit.warnOfUse(now.all(Type.USER).entrySet().stream()
                .filter(user -> name.equals(user.getValue().get("default_project")))
                .map(user -> "user " + user.getKey())
                .toList());
        edit.warnOfUse(now.shareTree.contains(name) ? List.of("the share tree") : List.of());
        boolean limited = !now.limits(Type.PROJECT, name).isEmpty();
        edit.draft().put(Type.PROJECT, name, Map.of());
        edit.draft().fill(own, List.of());
        edit.draft().put(Type.LIST, own, Map.of());
        if (limited) {
            edit.draft().put(Type.QUOTA, own, Map.of());
        }
    }
}
