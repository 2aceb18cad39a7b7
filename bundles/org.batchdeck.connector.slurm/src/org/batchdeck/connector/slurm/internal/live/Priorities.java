package org.batchdeck.connector.slurm.internal.live;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.slurm.internal.settings.Policies;
import org.batchdeck.connector.text.Words;

/** What the waiting jobs' priorities are made of, from sprio. It lists none that is held or not yet eligible. */
final class Priorities {
    /** Each factor is asked for twice: as it is, and weighted. */
    private static final String FORMAT = "%i|%r|%Y|%y|%S|%N|%t|%T|%a|%A|%b|%B|%f|%F|%j|%J|%p|%P|%q|%Q";

    private static final int FIRST_FACTOR = 8;
    private static final String RESOURCES = "Resources";
    private static final String ADJUSTMENTS = "Adjustments";
    private static final List<Factor> FACTORS = List.of(
            new Factor("age", "Age", "Age"),
            new Factor("assoc", "Association", "Association"),
            new Factor("fairshare", "Fair share", "Fair share"),
            new Factor("jobsize", "Job size", "Job size"),
            new Factor("partition", "Partition", "Partition"),
            new Factor("qos", "QoS", "QoS"));
    private static final List<Factor> TRACKABLE = List.of(
            new Factor("cpu", RESOURCES, "Cores"),
            new Factor("mem", RESOURCES, "Memory"),
            new Factor("node", RESOURCES, "Nodes"),
            new Factor("gres/gpu", RESOURCES, "GPUs"));

    private record Factor(String word, String component, String name) {}

    private enum Ids implements Listing.Named {
        TASK(JobField.ID),
        RECORD(JobField.RAW_ID);
        private final JobField field;

        Ids(JobField field) {
            this.field = field;
        }

        @Override
        public String title() {
            return field.title();
        }
    }

    private final Map<String, Policies.Weight> weights;
    private final boolean accounting;
    /** Most terms recur from job to job, and sharing them keeps a long queue small. */
    private final Map<JobPriority.Term, JobPriority.Term> known = new HashMap<>();

    private Priorities(Config config) {
        weights = Policies.weights(config.settings());
        accounting = config.accounting();
    }

    /** @param jobs if they have just been read */
    static List<JobPriority> read(Commands commands, Config config, Optional<List<Job>> jobs) {
        if (Policies.isBasic(config.settings())) {
            throw Fault.failed("With PriorityType=priority/basic, Slurm takes jobs in the order of their submission.");
        }
        Map<String, List<String>> waiting = waiting(commands, jobs);
        Priorities reader = new Priorities(config);
        List<JobPriority> all = new ArrayList<>();
        commands.table(
                FIRST_FACTOR + 2 * FACTORS.size(),
                row -> {
                    double total = number(row[2]);
                    // The normalized priority is the whole one where an administrator has set it.
                    List<JobPriority.Term> terms = number(row[3]) >= 1
                            ? List.of(reader.plain(ADJUSTMENTS, "Set by an administrator", total))
                            : reader.terms(row);
                    waiting.getOrDefault(row[0].strip(), List.of())
                            .forEach(id -> all.add(new JobPriority(id, row[1], total, terms)));
                },
                "sprio",
                "--local",
                "--noheader",
                "--format=" + FORMAT);
        return Collections.unmodifiableList(all);
    }

    /** By the number of their record, which is all that sprio gives of an array's tasks or a heterogeneous job's components. */
    private static Map<String, List<String>> waiting(Commands commands, Optional<List<Job>> jobs) {
        Map<String, List<String>> ids = new HashMap<>();
        BiConsumer<String, String> add = (record, id) ->
                ids.computeIfAbsent(record, key -> new ArrayList<>(1)).add(id);
        jobs.ifPresentOrElse(
                all -> all.stream()
                        .filter(job -> job.state() == JobState.PENDING)
                        .forEach(job ->
                                add.accept(job.extra().getOrDefault(JobField.RAW_ID.title(), job.id()), job.id())),
                () -> commands.list(
                        Ids.class,
                        row -> add.accept(row.text(Ids.RECORD), row.text(Ids.TASK)),
                        "squeue",
                        "--array",
                        "--states=PENDING"));
        return ids;
    }

    private List<JobPriority.Term> terms(String[] row) {
        List<JobPriority.Term> terms = new ArrayList<>();
        for (int at = 0; at < FACTORS.size(); at++) {
            terms.add(weighed(
                    FACTORS.get(at), number(row[FIRST_FACTOR + 2 * at]), number(row[FIRST_FACTOR + 2 * at + 1]), 1e-7));
        }
        Map<String, Double> values = amounts(row[6]);
        Map<String, Double> points = amounts(row[7]);
        for (Factor factor : TRACKABLE) {
            JobPriority.Term term =
                    weighed(factor, values.getOrDefault(factor.word, 0.0), points.getOrDefault(factor.word, 0.0), 0.01);
            terms.add(term);
            if (term.value() != null) {
                points.remove(factor.word);
            }
        }
        points.forEach((name, amount) -> terms.add(plain(RESOURCES, name, amount)));
        terms.add(plain(ADJUSTMENTS, "Site factor", number(row[4])));
        terms.add(plain(ADJUSTMENTS, "Nice value", 0 - number(row[5])));
        return List.copyOf(terms);
    }

    /**
     * Takes the finer of sprio's two figures. It works out the value from the slurm.conf of its own machine, so that is believed only
     * if it agrees with the controller's points.
     *
     * @param step of the value as it is printed; points are whole, and overflow at 31 bits
     */
    private JobPriority.Term weighed(Factor factor, double printed, double points, double step) {
        Policies.Weight weight = Objects.requireNonNull(weights.get(factor.word));
        JobPriority.Weighing own = new JobPriority.Weighing(weight.setting(), null);
        if (weight.value() == 0 || (!accounting && Set.of("age", "fairshare").contains(factor.word))) {
            return shared(new JobPriority.Term(factor.component, factor.name, null, 0, own, JobPriority.Weighing.NONE));
        }
        boolean finer = Math.abs(weight.value()) * step < 1 && Math.abs(printed * weight.value() - points) <= 1;
        double value = finer || points == Integer.MIN_VALUE ? printed : points / weight.value();
        return shared(new JobPriority.Term(
                factor.component, factor.name, value, value * weight.value(), own, JobPriority.Weighing.NONE));
    }

    private JobPriority.Term plain(String component, String name, double points) {
        return shared(new JobPriority.Term(
                component, name, points, points, JobPriority.Weighing.NONE, JobPriority.Weighing.NONE));
    }

    private JobPriority.Term shared(JobPriority.Term term) {
        return known.computeIfAbsent(term, key -> key);
    }

    private static Map<String, Double> amounts(String list) {
        Map<String, Double> amounts = new TreeMap<>();
        for (String item : list.isEmpty() ? List.<String>of() : Words.items(list)) {
            int equals = item.lastIndexOf('=');
            amounts.put(item.substring(0, Math.max(0, equals)), number(item.substring(equals + 1)));
        }
        return amounts;
    }

    private static double number(String text) {
        Double number = Facts.decimal(text);
        if (number == null) {
            throw Fault.failed("sprio printed " + Words.quote(text) + " in place of a number.");
        }
        return number;
    }
}
