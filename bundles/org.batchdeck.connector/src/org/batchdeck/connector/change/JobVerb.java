package org.batchdeck.connector.change;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What can be done to jobs. Each says which jobs it suits, and how to see that it has worked. */
public enum JobVerb {
    /** The argument is empty, or, when a release is undone, the job's earlier {@link Standing#reason}. */
    HOLD("Hold"),
    /** The argument is empty, or {@link #OWN_HOLD}. */
    RELEASE("Release"),
    CANCEL("Cancel"),
    SUSPEND("Suspend"),
    RESUME("Resume"),
    REQUEUE("Requeue"),
    /** The argument is a signal's name in capitals with no SIG, such as {@code USR1}. */
    SIGNAL("Signal"),
    RUN_NEXT("Run next"),
    /** The argument is a whole number, which may be negative. */
    SET_PRIORITY("Set the priority of"),
    /** The argument is a number of seconds, or {@link #UNLIMITED}. */
    SET_LIMIT("Set the time limit of"),
    SET_QOS("Set the QoS of"),
    SET_QUEUE("Set the queue of"),
    /** The argument is any text without a NUL; empty removes the comment. */
    SET_COMMENT("Set the comment of"),
    /** The argument is the number of nodes to add. */
    ADD_NODES("Add nodes to"),
    /** The argument is a {@link HostList} of the nodes to give back. */
    RELEASE_NODES("Release nodes of");

    public static final String UNLIMITED = "unlimited";

    /** When a hold is undone: lift only the kind of hold that {@link #HOLD} places, and nothing else. */
    public static final String OWN_HOLD = "own";

    /** Some schedulers keep limits in whole minutes, rounded up. */
    private static final int LIMIT_ROUNDING = 60;

    private final String phrase;

    JobVerb(String phrase) {
        this.phrase = phrase;
    }

    /** What {@link Driver#whyNot} is asked about, such as {@code job run-next}. */
    public String kind() {
        return "job " + Words.id(name());
    }

    /** Reads well before "3 jobs". */
    public String phrase() {
        return phrase;
    }

    /** Whether a job in this state can be touched at all. */
    boolean suits(Job job) {
        JobState state = job.state();
        return switch (this) {
            case HOLD, RELEASE, RUN_NEXT, SET_PRIORITY, SET_QOS, SET_QUEUE -> state == JobState.PENDING;
            case SUSPEND, RESUME, REQUEUE -> state == JobState.RUNNING || state == JobState.SUSPENDED;
            case SIGNAL, ADD_NODES -> state == JobState.RUNNING;
            case RELEASE_NODES -> state == JobState.RUNNING && hosts(job).size() > 1;
            case CANCEL, SET_LIMIT, SET_COMMENT -> !state.ended();
        };
    }

    /** Whether, with some argument, it could change this job. */
    public boolean wouldChange(Job job) {
        return suits(job)
                && (opposite() == this || this == ADD_NODES || this == RELEASE_NODES || !reached(job, job, ""));
    }

    boolean leavesATrace() {
        return this != SIGNAL && this != RUN_NEXT;
    }

    /** @param now null when the job has left the queue */
    boolean reached(Job before, @Nullable Job now, String argument) {
        if (now == null || (this == SET_LIMIT && now.state().ended())) {
            // A job that has left the queue was let go, or was ended by this very change.
            return this == RELEASE || this == RESUME || this == CANCEL || (this == SET_LIMIT && ends(before, argument));
        }
        Eligibility eligibility = now.standing().eligibility();
        return switch (this) {
            case HOLD -> eligibility == Eligibility.HELD;
            case RELEASE ->
                eligibility != Eligibility.HELD
                        && (eligibility != Eligibility.ERROR
                                || before.standing().eligibility() == Eligibility.HELD);
            case CANCEL -> now.state().ended() || now.state() == JobState.COMPLETING;
            case SUSPEND -> now.state() == JobState.SUSPENDED;
            case RESUME -> now.state() == JobState.RUNNING;
            case REQUEUE ->
                now.state() == JobState.PENDING
                        || restarts(now) > restarts(before)
                        || (now.times().start() != null
                                && !now.times().start().equals(before.times().start()));
            case SIGNAL, RUN_NEXT -> false;
            case ADD_NODES -> hosts(now).size() >= hosts(before).size() + Integer.parseInt(argument);
            case RELEASE_NODES ->
                now.state() == JobState.RUNNING && Collections.disjoint(hosts(now), HostList.expand(argument));
            case SET_LIMIT -> {
                Long limit = now.times().limitSeconds();
                yield limit == null || argument.equals(UNLIMITED)
                        ? argument.equals(setting(now))
                        : limit == Long.parseLong(argument)
                                || (limit == Math.ceilDiv(Long.parseLong(argument), LIMIT_ROUNDING) * LIMIT_ROUNDING
                                        && !limit.equals(before.times().limitSeconds()));
            }
            case SET_QUEUE ->
                Set.copyOf(Words.items(argument)).equals(Set.copyOf(Words.items(Objects.toString(setting(now), ""))));
            case SET_PRIORITY, SET_QOS, SET_COMMENT -> argument.equals(setting(now));
        };
    }

    /** Whether it would end the work of a job that has started. */
    boolean ends(Job job, String argument) {
        boolean started = job.state() == JobState.RUNNING || job.state() == JobState.SUSPENDED;
        return started
                && switch (this) {
                    case CANCEL, REQUEUE -> true;
                    case SIGNAL -> Set.of("KILL", "TERM").contains(argument);
                    case SET_LIMIT ->
                        !argument.equals(UNLIMITED)
                                && Objects.requireNonNullElse(job.times().runSeconds(), 0L) >= Long.parseLong(argument);
                    default -> false;
                };
    }

    /** The verb that takes this one back; null if none does. */
    @Nullable
    JobVerb opposite() {
        return switch (this) {
            case HOLD -> RELEASE;
            case RELEASE -> HOLD;
            case SUSPEND -> RESUME;
            case RESUME -> SUSPEND;
            case CANCEL, REQUEUE, SIGNAL, RUN_NEXT, ADD_NODES, RELEASE_NODES -> null;
            case SET_PRIORITY, SET_LIMIT, SET_QOS, SET_QUEUE, SET_COMMENT -> this;
        };
    }

    /** The argument with which this verb would leave a job as it is now; null when that is unknown. */
    @Nullable
    String setting(Job job) {
        return switch (this) {
            case HOLD ->
                job.standing().eligibility() == Eligibility.HELD
                        ? Objects.toString(job.standing().reason(), "")
                        : null;
            case SET_PRIORITY ->
                job.standing().priority() == null
                        ? null
                        : job.standing().priority().toString();
            case RELEASE -> OWN_HOLD;
            case SET_LIMIT -> Objects.toString(job.times().limitSeconds(), UNLIMITED);
            case SET_QOS -> job.credentials().qos();
            case SET_QUEUE -> job.credentials().queue();
            case SET_COMMENT -> job.extra().getOrDefault(Job.COMMENT, "");
            default -> "";
        };
    }

    /** The argument in the one form that drivers get, from what someone typed. */
    String normal(String typed) {
        String text = typed.strip();
        return switch (this) {
            case SIGNAL ->
                checked(text, "[A-Za-z][A-Za-z0-9]{1,12}", "a signal's name, such as USR1")
                        .toUpperCase(Locale.ROOT)
                        .replaceFirst("^SIG", "");
            case SET_PRIORITY ->
                Long.toString(Long.parseLong(checked(text, "[+-]?\\d{1,12}", "a priority: a whole number")));
            case SET_LIMIT -> text.equalsIgnoreCase(UNLIMITED) ? UNLIMITED : limit(text);
            case SET_QOS -> checked(text, "\\w[\\w.+-]*", "the name of a QoS");
            case SET_QUEUE -> checked(text, "[\\w*][\\w.@*+-]*(,[\\w*][\\w.@*+-]*)*", "the name of a queue");
            case SET_COMMENT -> checked(typed, "[^\\x00]{0,4096}", "a comment: up to 4,096 characters, with no NUL");
            case ADD_NODES -> Integer.toString(Integer.parseInt(checked(text, "[1-9]\\d{0,5}", "a number of nodes")));
            case RELEASE_NODES ->
                HostList.compress(
                        HostList.expand(checked(text, "\\w[\\w.,\\[\\]-]*", "a list of nodes, such as n[03-04]")));
            default -> text;
        };
    }

    /** A bare number is minutes to Slurm's users and seconds to Grid Engine's, and the wrong guess would kill jobs. */
    private static String limit(String text) {
        long seconds = Durations.parse(text);
        if (text.matches("\\d+") || seconds == 0) {
            throw Fault.badInput(
                    Words.quote(text) + " is not a time limit; give its unit, as in 90m or 2d, or say unlimited.");
        }
        return Long.toString(seconds);
    }

    private static String checked(String text, String form, String what) {
        if (!text.matches(form)) {
            throw Fault.badInput(Words.quote(text) + " is not " + what + ".");
        }
        return text;
    }

    private static List<String> hosts(Job job) {
        return job.hosts() == null ? List.of() : HostList.expand(job.hosts());
    }

    private static int restarts(Job job) {
        return Objects.requireNonNullElse(job.standing().restarts(), 0);
    }
}
