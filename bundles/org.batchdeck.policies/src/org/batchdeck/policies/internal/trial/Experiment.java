package org.batchdeck.policies.internal.trial;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.PartitionSettings;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.PrioritySettings;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.policies.internal.setting.PolicySchemas;
import org.batchdeck.simulator.trial.ClusterPlant;
import org.batchdeck.simulator.trial.DescribedPlant;
import org.batchdeck.simulator.trial.Plant;
import org.batchdeck.simulator.trial.TrialPolicy;
import org.batchdeck.simulator.trial.TrialResult;
import org.batchdeck.simulator.trial.TrialSetting;
import org.batchdeck.simulator.trial.TrialSetup;
import org.batchdeck.simulator.trial.Workload;
import org.jspecify.annotations.Nullable;

/** An order, as set-ups and their results. For one thread. */
public final class Experiment {
    private static final long USUAL_WARM_UP = 7 * 86_400;

    private final TrialOrder order;
    private final Keys keys;
    private final Keys.Values values;
    private final LongFunction<Trials.Shelf> shelves;
    private final DoubleConsumer progress;
    private Trials.@Nullable Shelf shelf;
    private @Nullable Snapshot snapshot;
    private List<Notice> ofSnapshot = List.of();

    Experiment(TrialOrder order, LongFunction<Trials.Shelf> shelves, DoubleConsumer progress) {
        this.order = order;
        this.shelves = shelves;
        this.progress = progress;
        keys = new Keys(
                order.current() ? driver().schemas() : List.of(),
                ZonedDateTime.now(order.request().zone()));
        values = keys.read(order.typed());
    }

    /** All that can be set, but for the scheduler's own things. It may wait for the scheduler. */
    public List<Knob> knobs() {
        return knobs(keys.all().stream().map(Setting::id).toList());
    }

    /** Those that are set. */
    public List<Knob> edits() {
        return knobs(order.typed().keySet());
    }

    Table editsTable() {
        ZoneId zone = request().zone();
        Function<Knob, String> edited = knob -> knob.edited(order.typed().getOrDefault(knob.key(), ""));
        return Table.of(
                List.<Field<Knob>>of(
                        Field.of("key", "Key", Unit.TEXT, Knob::key),
                        Field.of("setting", "Setting", Unit.TEXT, Knob::label),
                        Field.of(
                                "current",
                                "Current",
                                Unit.TEXT,
                                knob -> knob.isShared() ? edited.apply(knob) : knob.current(zone)),
                        Field.of("edited", "Edited", Unit.TEXT, edited::apply)),
                edits());
    }

    private List<Knob> knobs(Collection<String> named) {
        Map<String, String> modelled = model(values.unedited()).values();
        return named.stream()
                .map(key -> {
                    Setting setting = keys.setting(key);
                    boolean own = keys.isOwn(key);
                    String was = own
                            ? Keys.valueIn(snapshot().get(Part.POLICY), key, setting)
                            : setting instanceof TrialSetting ? "" : modelled.getOrDefault(setting.id(), "");
                    return new Knob(key, setting, was.isEmpty() ? PolicySchemas.usualOf(setting) : was, own);
                })
                .toList();
    }

    Keys keys() {
        return keys;
    }

    Request request() {
        return order.request();
    }

    Workload workload() {
        return shelf().workload();
    }

    boolean isEdited() {
        return !values.equals(values.unedited());
    }

    TrialSetup current() {
        return setup(values.unedited());
    }

    public TrialSetup edited() {
        return setup(values);
    }

    /** With these settings as well. */
    TrialSetup edited(Map<String, String> more) {
        Map<String, String> all = new LinkedHashMap<>(order.typed());
        all.putAll(more);
        return setup(keys.read(all));
    }

    /** The settings in force before or after the edit that the simulator has nothing for. */
    List<String> unmodelled(boolean edited) {
        return model(edited ? values : values.unedited()).unmodelled();
    }

    /** The keys whose edit a replay cannot see, or that count only with another value of some other setting. */
    List<String> withoutEffect() {
        return Stream.concat(values.own().keySet().stream(), values.model().keySet().stream())
                .filter(key -> {
                    Keys.Values without = values.without(key);
                    boolean differs = values.own().containsKey(key)
                            ? !without.edit(snapshot().get(Part.POLICY))
                                    .equals(values.edit(snapshot().get(Part.POLICY)))
                            : !isAsItWas(key, without);
                    boolean reshapes = key.contains("/")
                            && model(values).text(PrioritySettings.KIND).equals(PrioritySettings.MULTIFACTOR)
                            && !shares(without).equals(shares(values));
                    return differs
                            && !reshapes
                            && TrialPolicy.effective(model(without)).equals(TrialPolicy.effective(model(values)));
                })
                .toList();
    }

    private boolean isAsItWas(String key, Keys.Values without) {
        return keys.setting(key) instanceof Property setting
                && setting.same(model(without).text(setting), model(values).text(setting));
    }

    List<TrialResult> run(List<TrialSetup> setups) {
        Trials.Shelf kept = shelf();
        return SideBySide.run(setups, (setup, own) -> kept.runs().get(setup, () -> setup.run(own)), progress);
    }

    /** @param keep whether other tables will want the runs in full */
    List<Scores> score(List<TrialSetup> setups, boolean keep) {
        Trials.Shelf kept = shelf();
        return SideBySide.run(
                setups,
                (setup, own) -> kept.scores()
                        .get(
                                setup,
                                () -> Scores.of(keep ? kept.runs().get(setup, () -> setup.run(own)) : setup.run(own))),
                progress);
    }

    /** What holds for every table, besides the runs' own notices. */
    List<Notice> notices() {
        List<String> sentences = new ArrayList<>();
        if (order.lacksPeriod()) {
            sentences.add("With no period given, this replays the last 30 days.");
        }
        List<String> unmodelled = unmodelled(true);
        if (!unmodelled.isEmpty()) {
            sentences.add("The simulator does not model " + Words.some(unmodelled) + ".");
        }
        List<String> idle = withoutEffect();
        if (!idle.isEmpty()) {
            sentences.add("The edit of " + Words.some(idle)
                    + " changes nothing that the simulator models under this policy.");
        }
        if (order.onCluster()
                && !model(values)
                        .text(PartitionSettings.PARTITION_ALLOCATION)
                        .equals(PartitionSettings.PARTITION_ALLOCATION.usual())) {
            sentences.add("In a replay, a partition is the nodes that serve the same queues.");
        }
        List<Notice> notices = new ArrayList<>(sentences.stream()
                .map(it -> new Notice(Notice.Kind.PARTIAL, it))
                .toList());
        notices.addAll(ofSnapshot);
        return notices;
    }

    private TrialSetup setup(Keys.Values given) {
        PolicyModel policy = model(given);
        Settings<TrialSetting> settings = given.trial();
        Plant plant;
        if (order.onCluster() && request().onlyCluster().can(Capability.WATCH)) {
            Plant own = ClusterPlant.of(
                    snapshot(), shares(given), workload(), request().zone());
            plant = DescribedPlant.isAskedFor(settings) ? DescribedPlant.of(settings, workload(), own.rules()) : own;
        } else {
            plant = DescribedPlant.of(settings, workload(), Plant.Rules.NONE);
        }
        return new TrialSetup(workload(), plant.changed(settings), policy, settings);
    }

    private PolicyModel model(Keys.Values given) {
        PolicyModel start =
                order.current() ? driver().model(given.edit(snapshot().get(Part.POLICY))) : PolicyModel.USUAL;
        return new PolicyModel(
                new Policy(start.values(), Map.of()).with(given.model()).settings(), start.unmodelled());
    }

    private List<Share> shares(Keys.Values given) {
        List<Share> present = snapshot().find(Part.SHARES).orElse(List.of());
        return given.own().isEmpty()
                ? present
                : driver().shares(
                                present,
                                snapshot().get(Part.POLICY),
                                given.edit(snapshot().get(Part.POLICY)));
    }

    private Driver driver() {
        Cluster cluster = request().onlyCluster();
        return cluster.driver()
                .orElseThrow(() -> Fault.badInput(
                        "Cluster " + cluster.name() + " has no scheduler to ask for its current policy."));
    }

    private Set<Part<?>> parts() {
        Set<Part<?>> parts = new HashSet<>(ClusterPlant.PARTS);
        if (order.current()) {
            parts.add(Part.POLICY);
        }
        return parts;
    }

    private Snapshot snapshot() {
        if (snapshot == null) {
            Cluster cluster = request().onlyCluster();
            snapshot = cluster.snapshot(parts());
            // After a long run, it would be called stale.
            ofSnapshot = cluster.notices(snapshot, parts(), request().zone());
        }
        return snapshot;
    }

    private Trials.Shelf shelf() {
        if (shelf == null) {
            shelf = shelves.apply(values.trial().number(TrialSetting.WARM_UP).orElse(USUAL_WARM_UP));
        }
        return shelf;
    }
}
