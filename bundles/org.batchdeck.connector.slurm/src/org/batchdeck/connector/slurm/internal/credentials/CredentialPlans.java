package org.batchdeck.connector.slurm.internal.credentials;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.jspecify.annotations.Nullable;

/** Plans edits of credentials, and caps, each on top of the earlier actions of its change. */
public final class CredentialPlans {
    /** How far the latest change is planned, so that one of many actions is not gone through again for each. */
    private @Nullable Progress progress;

    /** What the controller is asked, each time afresh. */
    public record Controller(
            Supplier<List<Job>> jobs, Supplier<List<Queue>> queues, BiFunction<JobAction, Snapshot, Plan> plans) {}

    private record Progress(WeakReference<Snapshot> before, Roster roster, Lookups lookups, List<Action> done) {}

    public static boolean covers(Action action) {
        return action instanceof CapAction
                || (action instanceof EditAction edit
                        && Schemas.ALL.stream()
                                .anyMatch(schema -> schema.kind()
                                        .id()
                                        .equals(edit.schema().kind().id())));
    }

    /** The sentence in which sacctmgr refuses with an exit status of 0; null if there is none. */
    public static @Nullable String refusalIn(Call call, Output output) {
        return call.arguments().contains("sacctmgr")
                        && (output.errors() + output.out()).contains("don't have access to their default qos")
                ? "Slurm refuses, since an association would be left without its default QoS."
                : null;
    }

    public synchronized Plan plan(
            Accounting slurm, Controller controller, Action action, Snapshot before, Earlier earlier) {
        List<Action> prior = earlier.actions().stream()
                .filter(one -> covers(one) && !one.items().isEmpty())
                .toList();
        Progress state = progress;
        progress = null;
        if (state == null || !state.before().refersTo(before) || !state.done().equals(prior)) {
            state = new Progress(
                    new WeakReference<>(before),
                    new Roster(before.get(Part.CREDENTIALS)),
                    new Lookups(slurm, controller),
                    new ArrayList<>());
            for (Action one : prior) {
                next(slurm, state, one);
            }
        }
        Plan plan = next(slurm, state, action);
        progress = state;
        return plan;
    }

    private static Plan next(Accounting slurm, Progress state, Action action) {
        Draft draft = new Draft(slurm, state.roster(), state.lookups());
        Plan plan;
        if (action instanceof EditAction edit) {
            plan = edit(draft, edit);
        } else {
            draft.each(action.items(), account -> new Caps(draft).plan(account, ((CapAction) action).coreSeconds()));
            plan = draft.plan(null);
        }
        List<String> planned = action.items().stream()
                .filter(item -> !plan.refused().containsKey(item))
                .toList();
        if (!planned.isEmpty()) {
            state.done().add(action.only(planned));
        }
        return plan;
    }

    private static Plan edit(Draft draft, EditAction asked) {
        EditAction edit = new EditAction(
                asked.schema(), asked.verb(), asked.items(), Options.completed(asked.values()), asked.expected());
        Map<String, String> values = edit.values();
        boolean creates = edit.verb() == EditAction.Verb.CREATE;
        boolean deletes = edit.verb() == EditAction.Verb.DELETE;
        Memberships memberships = new Memberships(draft);
        AccountEdits accounts = new AccountEdits(draft, memberships);
        String kind = edit.schema().kind().id();
        draft.each(
                edit.items(),
                switch (kind) {
                    case Credential.USER ->
                        deletes
                                ? memberships::removeUser
                                : name -> new UserEdits(draft, memberships).edit(name, values, creates);
                    case Credential.ACCOUNT ->
                        deletes ? accounts::delete : name -> accounts.edit(name, values, creates);
                    case Credential.QOS ->
                        deletes
                                ? name -> new QosEdits(draft).delete(name, edit.items())
                                : name -> new QosEdits(draft).edit(name, values, name);
                    default -> deletes ? memberships::delete : name -> memberships.edit(name, values, name);
                });
        if (deletes && kind.equals(Credential.QOS)) {
            new QosEdits(draft).unlist(edit.items(), memberships);
        }
        memberships.settle(kind.equals(Credential.USER));
        return draft.plan(edit);
    }
}
