package org.batchdeck.connector.slurm.internal.credentials;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Limit.Measure;
import org.batchdeck.connector.model.Limit.Scope;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.slurm.internal.credentials.Field.Spelling;

/** The limits of associations and of QoS. */
final class LimitFields {
    static final String CPU = "cpu";
    private static final String GPU = "gres/gpu";
    private static final String NODE = "node";
    private static final String LIMITS = "Limits";
    private static final String USAGE = "Usage limits";
    private static final String JOB = "Per job";
    private static final String AT_ONCE = "Held at once.";

    static final Field TOTAL_CORE_TIME = coreTime(
            Property.of(
                    "TOTAL_CORE_TIME",
                    USAGE,
                    "Core time in all",
                    ValueForm.DURATION,
                    "What it may use. Usage decays as for fair share."),
            "GrpTRESMins",
            Measure.CORE_SECONDS,
            Scope.TOTAL);

    private static final List<Field> OF_BOTH = List.of(
            count(Property.like(CredentialSetting.MAX_JOBS), "GrpJobs", Measure.JOBS, Scope.TOTAL),
            one(Property.like(CredentialSetting.MAX_CORES), "GrpTRES", CPU, Measure.CORES, Scope.TOTAL),
            one(Property.like(CredentialSetting.MAX_NODES_HELD), "GrpTRES", NODE, Measure.NODES, Scope.TOTAL),
            one(Property.like(CredentialSetting.MAX_GPUS), "GrpTRES", GPU, Measure.GPUS, Scope.TOTAL),
            coreTime(
                    Property.like(CredentialSetting.MAX_CORE_TIME),
                    "GrpTRESRunMins",
                    Measure.OUTSTANDING_CORE_SECONDS,
                    Scope.TOTAL),
            count(
                    whole("MAX_SUBMITTED", LIMITS, "Most submitted jobs", "Running or pending."),
                    "GrpSubmitJobs",
                    Measure.SUBMITTED_JOBS,
                    Scope.TOTAL),
            count(
                    whole("MAX_ACCRUING", LIMITS, "Most jobs that age", "Pending ones that gain priority."),
                    "GrpJobsAccrue",
                    Measure.OTHER,
                    Scope.TOTAL),
            list(
                    "MAX_TRES",
                    LIMITS,
                    "Other TRES",
                    "Held at once, such as mem=2T,license/matlab=4.",
                    "GrpTRES",
                    Scope.TOTAL,
                    CPU,
                    NODE,
                    GPU),
            list(
                    "MAX_TRES_MINUTES",
                    LIMITS,
                    "Other TRES minutes",
                    "What its running jobs may still use, such as gres/gpu=6000.",
                    "GrpTRESRunMins",
                    Scope.TOTAL,
                    CPU),
            TOTAL_CORE_TIME,
            list(
                    "TOTAL_TRES_MINUTES",
                    USAGE,
                    "Other TRES minutes in all",
                    "Such as billing=600000.",
                    "GrpTRESMins",
                    Scope.TOTAL,
                    CPU),
            wall(
                    "TOTAL_WALL_TIME",
                    USAGE,
                    "Wall time in all",
                    "The sum of its jobs' run times.",
                    "GrpWall",
                    Scope.TOTAL),
            wall("JOB_WALL_TIME", JOB, "Wall time per job", "The longest time limit.", "MaxWall", Scope.PER_JOB),
            one(
                    whole("JOB_CORES", JOB, "Cores per job", "The most that one job may ask for."),
                    "MaxTRESPerJob",
                    CPU,
                    Measure.CORES,
                    Scope.PER_JOB),
            one(
                    whole("JOB_NODES", JOB, "Nodes per job", "The most that one job may ask for."),
                    "MaxTRESPerJob",
                    NODE,
                    Measure.NODES,
                    Scope.PER_JOB),
            one(
                    whole("JOB_GPUS", JOB, "GPUs per job", "The most that one job may ask for."),
                    "MaxTRESPerJob",
                    GPU,
                    Measure.GPUS,
                    Scope.PER_JOB),
            list(
                    "JOB_TRES",
                    JOB,
                    "Other TRES per job",
                    "Such as mem=500G.",
                    "MaxTRESPerJob",
                    Scope.PER_JOB,
                    CPU,
                    NODE,
                    GPU),
            coreTime(
                    Property.of(
                            "JOB_CORE_TIME",
                            JOB,
                            "Core time per job",
                            ValueForm.DURATION,
                            "Its cores times its time limit."),
                    "MaxTRESMinsPerJob",
                    Measure.CORE_SECONDS,
                    Scope.PER_JOB),
            list(
                    "JOB_TRES_MINUTES",
                    JOB,
                    "Other TRES minutes per job",
                    "Such as gres/gpu=2880.",
                    "MaxTRESMinsPerJob",
                    Scope.PER_JOB,
                    CPU),
            list(
                    "NODE_TRES",
                    JOB,
                    "TRES per node",
                    "What a job may have of each node, such as cpu=16.",
                    "MaxTRESPerNode",
                    Scope.PER_NODE));

    static final List<Field> OF_ASSOCIATION = Stream.concat(OF_BOTH.stream(), jobsOfEach("user", "", Scope.PER_USER))
            .toList();

    static final List<Field> OF_QOS = Stream.of(
                    OF_BOTH.stream(),
                    Stream.of(Field.of(
                            tres(
                                    "JOB_LEAST_TRES",
                                    JOB,
                                    "Least TRES per job",
                                    "Smaller jobs do not start, such as gres/gpu=1."),
                            "MinTRESPerJob",
                            Spelling.RESOURCES)),
                    jobsOfEach("user", "PerUser", Scope.PER_USER),
                    resourcesOfEach("user", "MaxTRESPerUser", Scope.PER_USER),
                    jobsOfEach("account", "PerAccount", Scope.PER_ACCOUNT),
                    resourcesOfEach("account", "MaxTRESPerAccount", Scope.PER_ACCOUNT))
            .flatMap(fields -> fields)
            .toList();

    private LimitFields() {}

    private static Stream<Field> jobsOfEach(String who, String suffix, Scope scope) {
        return Stream.of(
                count(each(who, "JOBS", "Jobs", "Running at once."), "MaxJobs" + suffix, Measure.JOBS, scope),
                count(
                        each(who, "SUBMITTED", "Submitted jobs", "Running or pending."),
                        "MaxSubmitJobs" + suffix,
                        Measure.SUBMITTED_JOBS,
                        scope),
                count(
                        each(who, "ACCRUING", "Jobs that age", "Pending ones that gain priority."),
                        "MaxJobsAccrue" + suffix,
                        Measure.OTHER,
                        scope));
    }

    private static Stream<Field> resourcesOfEach(String who, String option, Scope scope) {
        return Stream.of(
                one(each(who, "CORES", "Cores", AT_ONCE), option, CPU, Measure.CORES, scope),
                one(each(who, "NODES", "Nodes", AT_ONCE), option, NODE, Measure.NODES, scope),
                one(each(who, "GPUS", "GPUs", AT_ONCE), option, GPU, Measure.GPUS, scope),
                list(
                        who.toUpperCase(Locale.ROOT) + "_TRES",
                        "Per " + who,
                        "Other TRES per " + who,
                        "Held at once, such as mem=500G.",
                        option,
                        scope,
                        CPU,
                        NODE,
                        GPU));
    }

    private static Property each(String who, String name, String label, String help) {
        return whole(who.toUpperCase(Locale.ROOT) + "_" + name, "Per " + who, label + " per " + who, help);
    }

    private static Property whole(String name, String section, String label, String help) {
        return Property.of(name, section, label, ValueForm.WHOLE, help);
    }

    private static Field count(Property setting, String option, Measure measure, Scope scope) {
        return Field.of(named(setting, option), option, Spelling.NUMBER).bounding(measure, scope);
    }

    private static Field one(Property setting, String option, String resource, Measure measure, Scope scope) {
        return Field.of(named(setting, option), option, Spelling.RESOURCE)
                .forResource(resource)
                .bounding(measure, scope);
    }

    private static Field coreTime(Property setting, String option, Measure measure, Scope scope) {
        return Field.of(named(setting, option).roundedUpTo(60), option, Spelling.RESOURCE_MINUTES)
                .forResource(CPU)
                .bounding(measure, scope);
    }

    private static Field wall(String name, String section, String label, String help, String option, Scope scope) {
        return Field.of(
                        named(Property.of(name, section, label, ValueForm.DURATION, help), option)
                                .roundedUpTo(60),
                        option,
                        Spelling.MINUTES)
                .bounding(Measure.WALL_TIME, scope);
    }

    private static Field list(
            String name, String section, String label, String help, String option, Scope scope, String... elsewhere) {
        return Field.of(tres(name, section, label, help + " (" + option + ")", elsewhere), option, Spelling.RESOURCES)
                .bounding(Measure.OTHER, scope);
    }

    private static TresList tres(String name, String section, String label, String help, String... elsewhere) {
        return new TresList(
                name, new Setting.Description(section, label, ValueForm.LINE, help, List.of()), Set.of(elsewhere));
    }

    /** Administrators know the limits by Slurm's names. */
    private static Property named(Property setting, String option) {
        return setting.helping(setting.description().help() + " (" + option + ")");
    }
}
