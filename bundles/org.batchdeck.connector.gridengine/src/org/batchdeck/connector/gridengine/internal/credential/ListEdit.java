package org.batchdeck.connector.gridengine.internal.credential;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.text.Words;

/** Edits an access list or a department, which are one kind of object to qconf. */
record ListEdit(Edit edit) {
    static final Map<String, String> BLANK = Map.of("type", "ACL", "fshare", "0", "oticket", "0");

    void apply() {
        String name = edit.name();
        boolean department = edit.action().schema().kind().id().equals(CredentialSchemas.DEPARTMENT);
        if (edit.deletes()) {
            delete();
            return;
        }
        if (edit.creates()) {
            if (edit.now().has(Type.LIST, name)) {
                throw new Edit.Refused("Departments and access lists share their names, and this one is taken.");
            }
            edit.draft().put(Type.LIST, name, BLANK);
        }
        if (department) {
            edit.draft().set(Type.LIST, name, edit.attributes());
            edit.flag(CredentialSchemas.ALSO_LIST)
                    .or(() -> Optional.of(false).filter(no -> edit.creates()))
                    .ifPresent(also -> edit.draft().set(Type.LIST, name, Map.of("type", also ? "ACL DEPT" : "DEPT")));
        }
        edit.names(CredentialSchemas.MEMBERS).ifPresent(members -> {
            if (department) {
                checkDepartment(members);
            }
            edit.draft().fill(name, members);
        });
    }

    /** qconf does not check this, and a job would get either department. */
    private void checkDepartment(List<String> members) {
        Directory now = edit.now();
        if (edit.name().equals(Directory.DEFAULT_DEPARTMENT) && !members.isEmpty()) {
            throw new Edit.Refused("It has everyone who is in no other department, and takes no users by name.");
        }
        List<String> taken = members.stream()
                .filter(member -> !now.entries(edit.name()).contains(member)
                        && now.listsOf(member).stream()
                                .anyMatch(list -> now.kindOf(list).equals(CredentialSchemas.DEPARTMENT)))
                .toList();
        if (!taken.isEmpty()) {
            throw new Edit.Refused("These are in another department: " + Words.some(taken) + ".");
        }
    }

    private void delete() {
        Directory now = edit.now();
        String name = edit.name();
        if (name.equals(Directory.DEFAULT_DEPARTMENT)) {
            throw new Edit.Refused(
                    "Without it, Grid Engine would reject the jobs of everyone who is in no department.");
        }
        edit.warnOfRules(Rule.USERS, "@" + name);
        edit.warnOfUse(edit.queuesNaming("user_lists", "xuser_lists"));
        edit.warnOfUse(now.all(Type.PROJECT).keySet().stream()
                .filter(project -> now.named(project, "acl").contains(name)
                        || now.named(project, "xacl").contains(name))
                .map(project -> "project " + project)
                .toList());
        edit.draft().fill(name, List.of());
        edit.draft().put(Type.LIST, name, Map.of());
    }
}
