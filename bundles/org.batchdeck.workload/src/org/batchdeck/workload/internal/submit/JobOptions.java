package org.batchdeck.workload.internal.submit;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.SettingOptions;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.transport.Shell;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** What the commands that describe a job share: an option for each setting, over those of an outline. */
abstract class JobOptions implements Command {
    static final String SCRIPT_HELP = "The script, then its arguments; put -- before these if one starts with a dash.";

    private final SettingOptions<JobSetting> options = new SettingOptions<>();
    private final Outlines outlines;

    @Option(
            names = "--outline",
            paramLabel = "NAME",
            description = "Start from this outline. Options override its values, and an empty one removes a value.")
    private @Nullable String outline;

    JobOptions(Outlines outlines) {
        this.outlines = outlines;
    }

    @CommandLine.Spec
    final void describe(CommandLine.Model.CommandSpec command) {
        options.addTo(command, EnumSet.complementOf(EnumSet.of(JobSetting.SCRIPT, JobSetting.ARGUMENTS)));
    }

    final Outlines outlines() {
        return outlines;
    }

    /** @param script with its arguments, which together replace the outline's; empty to keep those */
    final Map<JobSetting, String> typed(Invocation invocation, List<String> script) {
        Map<JobSetting, String> typed = new EnumMap<>(JobSetting.class);
        if (outline != null) {
            OutlineFile file = outlines.find(invocation.cluster(), outline);
            typed.putAll(file.typed());
            if (file.name().place() == Place.SHARED) {
                invocation.say("This is the outline " + file.label() + ".");
            }
        }
        typed.putAll(options.typed());
        if (!script.isEmpty()) {
            typed.put(JobSetting.SCRIPT, script.getFirst());
            typed.put(JobSetting.ARGUMENTS, Shell.quote(script.subList(1, script.size())));
        }
        return typed;
    }
}
