package org.batchdeck.connector.gridengine.internal.credential;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.gridengine.internal.admin.Qconf;
import org.batchdeck.connector.gridengine.internal.admin.Steps;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.jspecify.annotations.Nullable;

/** Plans an edit of credentials from the directory as the earlier actions of its change will leave it. */
public final class CredentialPlans {
    private final Directories directories;
    private final Qconf qconf;
    private @Nullable Ahead ahead;

    /** A copy of a reading with some actions applied. It is kept, since one change may have thousands. */
    private record Ahead(Directory read, Directory copy, List<Action> applied) {}

    public CredentialPlans(Directories directories, Qconf qconf) {
        this.directories = directories;
        this.qconf = qconf;
    }

    public static boolean isFor(Action action) {
        return action instanceof EditAction edit && edit.schema().kind() instanceof CredentialKind;
    }

    public synchronized Plan plan(EditAction edit, Snapshot before, Earlier earlier) {
        Directory directory = after(earlier.actions());
        Steps steps = new Steps();
        List<Draft> drafts = new ArrayList<>();
        try {
            for (String item : edit.items()) {
                Draft draft = new Draft(directory);
                drafts.add(draft);
                if (draft(new Edit(edit, item, draft, steps))) {
                    new Differences(item, draft, steps, qconf).plan();
                }
            }
        } finally {
            drafts.reversed().forEach(Draft::takeBack);
        }
        if (edit.verb() == EditAction.Verb.DELETE && edit.schema().kind().id().equals(CredentialSchemas.DEPARTMENT)) {
            Set<String> names = new HashSet<>(edit.items());
            steps.warn(
                    "These jobs belong to what is deleted: %s.",
                    before.get(Part.JOBS).stream()
                            .filter(job -> names.contains(job.extra().get("department")))
                            .map(Job::id)
                            .toList());
        }
        String kind = edit.schema().kind().id();
        if (edit.verb() == EditAction.Verb.DELETE
                && Set.of(Credential.ACCOUNT, CredentialSchemas.DEPARTMENT, CredentialSchemas.ACCESS_LIST)
                        .contains(kind)) {
            steps.warn(
                    Edit.STILL_NAMED,
                    directories.naming(
                            Set.copyOf(edit.items()),
                            kind.equals(Credential.ACCOUNT)
                                    ? List.of("projects", "xprojects")
                                    : List.of("user_lists", "xuser_lists")));
        }
        return steps.plan();
    }

    private Directory after(List<Action> actions) {
        Directory read = directories.latest();
        Ahead kept = ahead;
        ahead = null;
        if (kept == null
                || !kept.read.equals(read)
                || kept.applied.size() > actions.size()
                || !kept.applied.equals(actions.subList(0, kept.applied.size()))) {
            kept = new Ahead(read, read.copy(), List.of());
        }
        for (Action action : actions.subList(kept.applied.size(), actions.size())) {
            for (String item : isFor(action) ? action.items() : List.<String>of()) {
                draft(new Edit((EditAction) action, item, new Draft(kept.copy), new Steps()));
            }
        }
        ahead = new Ahead(read, kept.copy, actions);
        return kept.copy;
    }

    /** Whether it was not refused. */
    private static boolean draft(Edit edit) {
        try {
            edit.apply();
            return true;
        } catch (Edit.Refused refused) {
            edit.draft().takeBack();
            edit.steps().refuse(edit.name(), String.valueOf(refused.getMessage()));
            return false;
        }
    }
}
