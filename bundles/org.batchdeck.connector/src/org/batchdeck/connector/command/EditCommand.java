package org.batchdeck.connector.command;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.Setting;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * A command that creates, modifies or deletes entities of one kind. It has an option for each setting that an installed
 * driver describes; the cluster's own driver says which of them apply.
 */
public abstract class EditCommand implements Command {
    /** The global options, and those by which commands choose their entities. A setting of such an id is --set-ID. */
    private static final Set<String> TAKEN = Set.of(
            "home",
            "cluster",
            "timezone",
            "logging",
            "format",
            "at",
            "dry-run",
            "yes",
            "help",
            "version",
            "filter",
            "reason",
            "set",
            "kind",
            "patch");

    private final Editors editors;
    private final Function<Editors, List<Setting>> offered;
    private final @Nullable EntityKind only;
    private final EditAction.Verb verb;
    private final List<? extends Setting> keepable;
    private final SettingOptions<Setting> options = new SettingOptions<>();
    private final CommandLine.Model.OptionSpec pairs = CommandLine.Model.OptionSpec.builder("--set")
            .type(Map.class)
            .auxiliaryTypes(String.class, String.class)
            .paramLabel("KEY=VALUE")
            .description("Any setting, by its option's name.")
            .build();

    protected EditCommand(Editors editors, EntityKind kind, EditAction.Verb verb, List<? extends Setting> keepable) {
        this(editors, kind, all -> all.optionsOf(kind, keepable), verb, keepable);
    }

    /** For several kinds, among which {@link #kind} chooses. */
    protected EditCommand(
            Editors editors, Predicate<EntityKind> kinds, EditAction.Verb verb, List<? extends Setting> keepable) {
        this(editors, null, all -> all.optionsOf(kinds, List.of(CredentialSetting.values()), keepable), verb, keepable);
    }

    private EditCommand(
            Editors editors,
            @Nullable EntityKind only,
            Function<Editors, List<Setting>> offered,
            EditAction.Verb verb,
            List<? extends Setting> keepable) {
        this.editors = editors;
        this.only = only;
        this.offered = offered;
        this.verb = verb;
        this.keepable = keepable;
    }

    /** What is edited. */
    protected EntityKind kind(Cluster cluster) {
        return Objects.requireNonNull(only);
    }

    /** The entities that were named; none only where a filter matched none. */
    protected abstract List<String> names(Invocation invocation);

    /** Whatever else the command's own options ask for in the same change. */
    protected List<Action> further(Invocation invocation, List<String> names) {
        return List.of();
    }

    @CommandLine.Spec
    void describe(CommandLine.Model.CommandSpec command) {
        if (verb != EditAction.Verb.DELETE) {
            command.addOption(pairs);
            options.addTo(command, offered.apply(editors), TAKEN);
        }
    }

    @Override
    public final int run(Invocation invocation) {
        Cluster cluster = invocation.cluster();
        EntityKind kind = kind(cluster);
        Map<String, String> typed = new LinkedHashMap<>();
        options.typed().forEach((setting, text) -> typed.put(setting.id(), text));
        if (pairs.getValue() instanceof Map<?, ?> given) {
            given.forEach((id, text) -> {
                if (typed.put(String.valueOf(id), String.valueOf(text)) != null) {
                    throw Fault.badInput("Give " + id + " either as an option or with --set.");
                }
            });
        }
        List<String> names = names(invocation);
        if (names.isEmpty()) {
            invocation.say("No " + kind.id() + " matches the filter.");
            return DONE;
        }
        List<Action> actions = new ArrayList<>(further(invocation, names));
        if (actions.isEmpty() || !typed.isEmpty()) {
            actions.addAll(
                    0,
                    editors.of(cluster, kind, keepable)
                            .actions(verb, names, typed, Map.of(), ZonedDateTime.now(invocation.zone())));
        }
        return ChangeFlow.run(invocation, editors.changes(), cluster, actions);
    }
}
