package org.batchdeck.connector.gridengine.internal.policy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Element;
import org.batchdeck.connector.gridengine.internal.notation.TaskIds;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.text.Words;

/**
 * The priorities of waiting jobs: urgency, tickets and POSIX priority, each scaled from 0 to 1 and weighed. The scaling
 * depends on all jobs, so a scaled value is divided among its sources in proportion, and their own weights cannot be tried.
 */
public final class Priorities {
    private static final List<Component> COMPONENTS = List.of(
            new Component(
                    "Urgency",
                    "weight_urgency",
                    "JB_nurg",
                    List.of("Resources", "Waiting time", "Deadline"),
                    List.of("JB_rrcontr", "JB_wtcontr", "JB_dlcontr")),
            new Component(
                    "Tickets",
                    "weight_ticket",
                    "JAT_ntix",
                    List.of("Override", "Functional", "Share tree"),
                    List.of("otickets", "ftickets", "stickets")),
            new Component("POSIX priority", "weight_priority", "JB_nppri", List.of(), List.of()));

    /** @param scaled like the sources, a tag of qstat's */
    private record Component(String name, String key, String scaled, List<String> labels, List<String> sources) {
        void addTo(List<JobPriority.Term> terms, Element job, double weight) {
            double whole = number(job, scaled);
            double[] parts =
                    sources.stream().mapToDouble(tag -> number(job, tag)).toArray();
            double sum = Arrays.stream(parts).anyMatch(part -> part < 0)
                    ? 0
                    : Arrays.stream(parts).sum();
            for (int at = 0; at < parts.length; at++) {
                terms.add(term(labels.get(at), sum == 0 ? 0 : whole * parts[at] / sum, weight));
            }
            if (parts.length == 0) {
                terms.add(term(name, whole, weight));
            }
            // Where no job has any, all get a half.
            else if (sum == 0 && whole != 0) {
                terms.add(term("Base " + name.toLowerCase(Locale.ROOT), whole, weight));
            }
        }

        private JobPriority.Term term(String label, double value, double weight) {
            return new JobPriority.Term(
                    name,
                    label,
                    value,
                    value * weight,
                    JobPriority.Weighing.NONE,
                    new JobPriority.Weighing(Words.id(key), null));
        }
    }

    private Priorities() {}

    public static Reading<List<JobPriority>> read(Commands commands, Instant now) {
        Map<String, String> settings = commands.merged("-ssconf");
        if (settings.getOrDefault("report_pjob_tickets", "").matches("(?i)false|0")) {
            throw Fault.failed(
                    "Grid Engine does not tell the priorities of waiting jobs while report_pjob_tickets is off.");
        }
        List<JobPriority> all = new ArrayList<>();
        commands.jobs(
                "p",
                job -> {
                    // One that is held, or has not met a scheduling pass yet, has only zeros.
                    if (COMPONENTS.stream().anyMatch(one -> number(job, one.scaled) != 0)) {
                        List<JobPriority.Term> terms = new ArrayList<>();
                        COMPONENTS.forEach(one -> one.addTo(
                                terms, job, Objects.requireNonNullElse(Amounts.number(settings.get(one.key)), 0.0)));
                        List<JobPriority.Term> shared = List.copyOf(terms);
                        double total = number(job, "JAT_prio");
                        TaskIds.expand(Objects.toString(job.text("JB_job_number")), job.text("tasks"))
                                .forEach(id -> all.add(new JobPriority(id, null, total, shared)));
                    }
                },
                "-pri",
                "-urg",
                "-ext");
        return Reading.of(List.copyOf(all), now);
    }

    private static double number(Element job, String tag) {
        return Objects.requireNonNullElse(Amounts.number(job.text(tag)), 0.0);
    }
}
