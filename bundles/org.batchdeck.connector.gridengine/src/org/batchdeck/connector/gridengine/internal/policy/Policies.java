package org.batchdeck.connector.gridengine.internal.policy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.gridengine.internal.admin.EditPlans;
import org.batchdeck.connector.gridengine.internal.admin.HostGroupEdits;
import org.batchdeck.connector.gridengine.internal.admin.Qconf;
import org.batchdeck.connector.gridengine.internal.admin.Steps;
import org.batchdeck.connector.gridengine.internal.credential.CredentialPlans;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.live.Config;
import org.batchdeck.connector.gridengine.internal.live.HostGroups;
import org.batchdeck.connector.gridengine.internal.live.Hosts;
import org.batchdeck.connector.gridengine.internal.live.Site;
import org.batchdeck.connector.gridengine.internal.live.Sites;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.gridengine.internal.schema.PolicySchema;
import org.batchdeck.connector.gridengine.internal.schema.ThingSchemas;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.jspecify.annotations.Nullable;

/** Reads the policy, and plans edits of it from the latest reading, which they always follow. */
public final class Policies {
    private final Commands commands;
    private final Qconf qconf;
    private volatile @Nullable Read latest;

    /** @param thread the lines of the scheduler's configuration */
    private record Read(Map<String, String> thread, ShareTree tree) {}

    public Policies(Commands commands, Qconf qconf) {
        this.commands = commands;
        this.qconf = qconf;
    }

    public Policy read() {
        Map<String, String> thread = commands.merged("-ssconf");
        Map<String, String> usage = Stanzas.pairs(thread.get(PolicySchema.USAGE_WEIGHTS));
        PolicySchema.USAGE.forEach(one -> usage.putIfAbsent(one.key(), "0"));
        Map<String, String> settings = Attribute.settings(PolicySchema.THREAD, thread);
        settings.putAll(Attribute.settings(PolicySchema.USAGE, usage));
        settings.putAll(Attribute.settings(PolicySchema.GLOBAL, commands.merged("-sconf", "global")));
        List.of("enforce-user", "enforce-project")
                .forEach(id -> settings.computeIfPresent(id, (key, value) -> value.toLowerCase(Locale.ROOT)));
        ShareTree tree = ShareTree.read(commands);
        latest = new Read(thread, tree);
        return new Policy(
                Map.copyOf(settings),
                Map.of(
                        ThingSchemas.SHARE_NODE.id(), tree.entities(),
                        ThingSchemas.COMPLEX.id(), ComplexEdits.entities(commands.text("qconf", "-sc")),
                        ThingSchemas.ENVIRONMENT.id(),
                                commands.objects("-sp", commands.names("-spl")).stream()
                                        .map(one -> new Entity(
                                                one.getOrDefault("pe_name", ""),
                                                Attribute.settings(ThingSchemas.OF_ENVIRONMENT, one)))
                                        .toList(),
                        ThingSchemas.HOST_GROUP.id(), HostGroupEdits.entities(HostGroups.read(commands))));
    }

    public Plan plan(EditAction edit, Snapshot before, List<Action> earlier) {
        Read read = latest;
        if (read == null) {
            throw Fault.failed("The policy has not been read.");
        }
        EntityKind kind = edit.schema().kind();
        List<EditAction> alike = earlier.stream()
                .filter(EditAction.class::isInstance)
                .map(EditAction.class::cast)
                .filter(one -> one.schema().kind().equals(kind))
                .toList();
        if (kind.equals(PolicyKind.POLICY)) {
            return settings(edit, read, alike);
        }
        if (kind.equals(ThingSchemas.SHARE_NODE)) {
            ShareTree tree = read.tree.copy();
            alike.forEach(one -> new TreeEdits(tree).plan(one));
            ShareTree was = tree.copy();
            Plan plan = new TreeEdits(tree).plan(edit);
            checkLeaves(was, tree, earlier);
            return plan;
        }
        Steps steps = new Steps();
        Site deleting = edit.verb() == EditAction.Verb.DELETE ? site() : null;
        if (deleting != null) {
            new Uses(edit, before, deleting, commands).warn(steps);
        }
        if (kind.equals(ThingSchemas.COMPLEX)) {
            ComplexEdits.plan(edit, before, alike, qconf, steps);
        } else if (kind.equals(ThingSchemas.ENVIRONMENT)) {
            environments(edit, before, steps);
        } else {
            new HostGroupEdits(deleting == null ? site() : deleting, qconf, steps).plan(edit, alike);
        }
        return steps.plan();
    }

    private Plan settings(EditAction edit, Read read, List<EditAction> earlier) {
        edit.schema()
                .settings()
                .forEach(setting -> edit.value(setting).ifPresent(value -> Attribute.within(setting, value)));
        Map<String, String> thread = Attribute.lines(PolicySchema.THREAD, edit);
        if (!Attribute.lines(PolicySchema.USAGE, edit).isEmpty()) {
            Map<String, String> usage = Stanzas.pairs(read.thread.get(PolicySchema.USAGE_WEIGHTS));
            Stream.concat(earlier.stream(), Stream.of(edit))
                    .forEach(one -> usage.putAll(Attribute.lines(PolicySchema.USAGE, one)));
            thread.put(PolicySchema.USAGE_WEIGHTS, Stanzas.joined(usage, ","));
        }
        Steps steps = new Steps();
        EditPlans.configure(steps, edit.items(), qconf, Attribute.lines(PolicySchema.GLOBAL, edit), thread);
        if (!thread.getOrDefault("weight_tickets_share", "0").equals("0")
                && read.tree.shares().isEmpty()) {
            steps.warn("There is no share tree yet, so %s has no effect.", List.of("weight_tickets_share"));
        }
        return steps.plan();
    }

    private void environments(EditAction edit, Snapshot before, Steps steps) {
        if (edit.verb() == EditAction.Verb.DELETE) {
            edit.entitiesIn(before).forEach((name, was) -> {
                steps.whole(Steps.Stage.DELETE, List.of(name), Steps.call(List.of("qconf", "-dp", name)));
                if (!ThingSchemas.OF_ENVIRONMENT.stream().allMatch(one -> one.takes(was.value(one.setting())))) {
                    steps.warn(
                            "Undo cannot bring back %s, whose commands hold characters that Batchdeck does not write.",
                            List.of(name));
                }
            });
            return;
        }
        boolean creates = edit.verb() == EditAction.Verb.CREATE;
        for (String name : edit.items()) {
            Map<String, String> lines = new LinkedHashMap<>();
            if (creates) {
                lines.put("pe_name", Qconf.checked(name));
                ThingSchemas.OF_ENVIRONMENT.forEach(one -> lines.put(one.key(), one.unset()));
            }
            lines.putAll(Attribute.lines(ThingSchemas.OF_ENVIRONMENT, edit));
            // Here a comma would be part of a name.
            lines.replaceAll((key, value) -> key.endsWith("user_lists") ? value.replace(',', ' ') : value);
            steps.whole(
                    Steps.Stage.CHANGE,
                    List.of(name),
                    qconf.load(creates ? "" : "-sp " + name, creates ? "-Ap" : "-Mp", "environment", lines));
        }
    }

    /** Few edits need the hosts and queues, so they are no part of a reading. */
    private Site site() {
        Config config = Config.read(commands, List.of(), List.of());
        if (config.without("The present settings") instanceof String why) {
            throw Fault.failed(why);
        }
        return new Sites(commands).read(new Hosts(commands, config), config);
    }

    /** qconf repeats each node of the share tree before it says why it refuses them, and exits with 0 all the same. */
    public static Output withoutEcho(Call call, Output output) {
        if (Collections.disjoint(call.arguments(), List.of("-astnode", "-dstnode"))) {
            return output;
        }
        String echo = "(?m)^(setting|removing|/\\S*) *\\R";
        return new Output(
                output.status(),
                output.out().replaceAll(echo, ""),
                output.errors().replaceAll(echo, ""));
    }

    /** Earlier edits of the same change may make the users and projects, so then it is left to Grid Engine. */
    private void checkLeaves(ShareTree was, ShareTree tree, List<Action> earlier) {
        List<String> users = tree.shares().keySet().stream()
                .filter(path -> !was.shares().containsKey(path) && !tree.isProject(path) && !tree.isBranch(path))
                .map(ShareTree::name)
                .filter(name -> !name.equals(ShareTree.DEFAULT))
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        if (!users.isEmpty() && earlier.stream().noneMatch(CredentialPlans::isFor)) {
            users.removeAll(Set.copyOf(commands.names("-suserl")));
            if (!users.isEmpty()) {
                throw Fault.badInput("There is no project or user record called " + Words.some(users)
                        + "; any other node needs nodes below it.");
            }
        }
    }
}
