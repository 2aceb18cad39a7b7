package org.batchdeck.connector.change;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Shell;

/**
 * Submits one job or array.
 *
 * @param items {@link #NEW} until the scheduler has given it an id
 */
public record SubmitAction(Settings<JobSetting> settings, List<String> items) implements Action {
    public static final String KIND = "job submit";
    private static final String NEW = "new job";

    public static SubmitAction of(Settings<JobSetting> settings) {
        if (!settings.has(JobSetting.SCRIPT)) {
            throw Fault.badInput("A job needs a script.");
        }
        if (settings.has(JobSetting.ARRAY_RUNNING) && !settings.has(JobSetting.ARRAY)) {
            throw JobSetting.ARRAY_RUNNING.refusal("This applies only to an array.");
        }
        return new SubmitAction(settings.only(settings::has), List.of(NEW));
    }

    public String script() {
        return settings.text(JobSetting.SCRIPT).orElseThrow();
    }

    public List<String> arguments() {
        return Shell.split(settings.text(JobSetting.ARGUMENTS).orElse("")).orElseThrow();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public List<String> needs() {
        return Stream.concat(Stream.of(KIND), settings.kinds(KIND).stream()).toList();
    }

    @Override
    public Set<Permission> permissions(String user, Snapshot before) {
        Set<Permission> needed = EnumSet.of(Permission.SUBMIT);
        settings.text(JobSetting.USER)
                .filter(other -> !other.equals(user))
                .ifPresent(other -> needed.add(Permission.ALL_JOBS));
        settings.number(JobSetting.PRIORITY)
                .filter(priority -> priority > 0)
                .ifPresent(priority -> needed.add(Permission.JOB_PRIORITY));
        return needed;
    }

    @Override
    public String describe() {
        return "Submit " + Words.quote(settings.text(JobSetting.NAME).orElse(script()))
                + settings.text(JobSetting.USER).map(user -> " as " + user).orElse("");
    }

    @Override
    public SubmitAction only(List<String> some) {
        return new SubmitAction(settings, some);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.JOBS);
    }

    /** A short job may have left the queue before it is looked for, and then leaves no trace there. */
    @Override
    public Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        Set<String> found = after.get(Part.JOBS).stream()
                .map(Job::whole)
                .filter(items::contains)
                .collect(Collectors.toSet());
        return found.isEmpty() ? Optional.empty() : Optional.of(found);
    }
}
