package org.batchdeck.diagnostics.internal.trigger;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.send.Webhook;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * One trigger, as its team keeps it.
 *
 * @param since when it was last told what to watch; nothing earlier fires it
 */
public record Trigger(String name, Settings<TriggerSetting> settings, Instant since) {
    private static final String SINCE = "since";
    private static final long USUAL_CAP = 10;

    /** What it watches. */
    public enum On {
        JOB,
        RESERVATION,
        NODE,
        ALERT,
        SCHEDULER
    }

    /** What happens to that. */
    public enum At {
        CREATE,
        START,
        END,
        FAILURE,
        THRESHOLD
    }

    /** What it does then. */
    public enum Does {
        MAIL,
        WEBHOOK,
        PROGRAM,
        ACTION
    }

    static Trigger of(String name, Notes notes) {
        return new Trigger(
                name,
                notes.settings(name, TriggerSetting.class),
                Instant.parse(notes.of(name).getOrDefault(SINCE, Instant.EPOCH.toString())));
    }

    /** Every setting is there, so that any change by someone else is a conflict. */
    static Map<String, String> notesOf(@Nullable Trigger trigger) {
        Map<String, String> notes = new TreeMap<>(Map.of(SINCE, trigger == null ? "" : trigger.since.toString()));
        Stream.of(TriggerSetting.values())
                .forEach(setting -> notes.put(setting.id(), trigger == null ? "" : trigger.text(setting)));
        return notes;
    }

    public String text(TriggerSetting setting) {
        return settings.text(setting).orElse("");
    }

    public boolean disabled() {
        return settings.is(TriggerSetting.DISABLED);
    }

    /** Whether it acts or runs a program. */
    public boolean needsConsent() {
        return permission().isPresent();
    }

    On on() {
        return Words.choose("subject", text(TriggerSetting.ON), On.class);
    }

    At at() {
        return Words.choose("event", text(TriggerSetting.EVENT), At.class);
    }

    Does does() {
        return Words.choose("thing to do", text(TriggerSetting.DO), Does.class);
    }

    Deed deed() {
        return Words.choose("action", text(TriggerSetting.ACTION), Deed.class);
    }

    Duration offset() {
        return Duration.ofSeconds(settings.text(TriggerSetting.OFFSET)
                .map(TriggerSetting::seconds)
                .orElse(0L));
    }

    Duration late() {
        return settings.number(TriggerSetting.LATE).map(Duration::ofSeconds).orElse(Duration.ofHours(1));
    }

    Duration timeLimit() {
        return settings.number(TriggerSetting.TIME_LIMIT)
                .map(Duration::ofSeconds)
                .orElse(Duration.ofMinutes(1));
    }

    long perHour() {
        return settings.number(TriggerSetting.PER_HOUR).orElse(USUAL_CAP);
    }

    long touch() {
        return settings.number(TriggerSetting.TOUCH).orElse(USUAL_CAP);
    }

    /** What making it takes, besides the permission to keep triggers. */
    Optional<Permission> permission() {
        return switch (does()) {
            case PROGRAM -> Optional.of(Permission.COMMANDS);
            case ACTION -> Optional.of(deed().permission());
            case MAIL, WEBHOOK -> Optional.empty();
        };
    }

    /** While this stays the same, so does what counts as the same event. */
    String shape() {
        return on() + " " + at() + " " + offset() + " " + text(TriggerSetting.THRESHOLD);
    }

    /** Such as "job end -10m". */
    String when() {
        return Stream.of(TriggerSetting.ON, TriggerSetting.EVENT, TriggerSetting.THRESHOLD, TriggerSetting.OFFSET)
                .flatMap(one -> settings.text(one).stream())
                .collect(Collectors.joining(" "));
    }

    /** Such as "at job end of user:ana, mail ops@example.org". */
    String inFull() {
        return "at " + when()
                + settings.text(TriggerSetting.MATCH)
                        .map(match -> " of " + match)
                        .orElse("") + ", " + what();
    }

    /** Such as "mail ops@example.org". */
    String what() {
        return switch (does()) {
            case MAIL -> "mail " + text(TriggerSetting.TO);
            case WEBHOOK -> "call " + new Webhook(text(TriggerSetting.WEBHOOK));
            case PROGRAM -> "run " + text(TriggerSetting.PROGRAM);
            case ACTION -> deed().kind();
        };
    }

    /** @throws Fault as bad input, when its settings do not fit together */
    Trigger checked() {
        for (TriggerSetting setting : TriggerSetting.values()) {
            if (setting.applies(this::text) ? setting.required() && !settings.has(setting) : settings.has(setting)) {
                throw Fault.badInput("This trigger " + (settings.has(setting) ? "has no use for" : "needs")
                        + " the setting " + setting.id() + ".");
            }
        }
        if (on() == On.SCHEDULER && at() == At.CREATE) {
            throw TriggerSetting.EVENT.refusal("The scheduler is not created; start is when it answers again.");
        }
        if (offset().isNegative()
                && !(EnumSet.of(On.JOB, On.RESERVATION).contains(on())
                        && EnumSet.of(At.START, At.END).contains(at()))) {
            throw TriggerSetting.OFFSET.refusal(
                    "Only the start and end of a job or a reservation are known beforehand.");
        }
        if (does() == Does.ACTION && !deed().suits(on())) {
            throw TriggerSetting.ACTION.refusal(
                    "A trigger on " + text(TriggerSetting.ON) + " has nothing for " + deed().kind() + " to act on.");
        }
        return this;
    }
}
