package org.batchdeck.diagnostics.internal.trigger;

import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.send.Mail;
import org.batchdeck.connector.send.Webhook;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Shell;

/** What a trigger is made of. */
public enum TriggerSetting implements Setting {
    ON("When", "On", ValueForm.CHOICE, "What it watches.", ids(Trigger.On.values())),
    MATCH("When", "Which", ValueForm.LINE, "A filter, as above their table, such as user:ana or id:41. Empty is all."),
    EVENT("When", "At", ValueForm.CHOICE, "What happens to one of them.", ids(Trigger.At.values())),
    THRESHOLD("When", "Threshold", ValueForm.LINE, "A filter that comes to hold, such as limit-used>90% or load>64."),
    OFFSET("When", "Offset", ValueForm.LINE, "How long after, such as 5m, or before, such as -10m."),
    DO(
            "What",
            "Do",
            ValueForm.CHOICE,
            "Send mail, call a webhook, run a program or perform an action.",
            ids(Trigger.Does.values())),
    TO("What", "Mail to", ValueForm.LINE, "One address, or several joined by commas."),
    WEBHOOK("What", "Webhook", ValueForm.LINE, "A URL that gets JSON, or secret:NAME for one that holds a token."),
    PROGRAM(
            "What",
            "Program",
            ValueForm.LINE,
            "Its full path on the agent's machine, and any arguments. No shell reads it."),
    ACTION("What", "Action", ValueForm.CHOICE, "Done to the subject, or to its jobs or nodes.", ids(Deed.values())),
    COMMENT("What", "Comment", ValueForm.LINE, "What it is for. Mail and webhooks carry this."),
    PER_HOUR("Limits", "Firings an hour", ValueForm.COUNT, "Events beyond this are dropped. Empty is 10."),
    TOUCH(
            "Limits",
            "Jobs or nodes an hour",
            ValueForm.COUNT,
            "An action that would touch more is not performed. Empty is 10."),
    LATE("Limits", "At most late by", ValueForm.DURATION, "An event that the agent sees later is missed. Empty is 1h."),
    TIME_LIMIT("Limits", "Time limit", ValueForm.DURATION, "After this the program is stopped. Empty is 1m."),
    DISABLED("Limits", "Disabled", ValueForm.FLAG, "It is kept, but does not fire.");

    private static final int MOST_PER_HOUR = 1000;
    private static final long LONGEST = Duration.ofDays(30).toSeconds();
    private static final long LONGEST_RUN = Duration.ofMinutes(10).toSeconds();
    private final Description description;

    TriggerSetting(String section, String label, ValueForm form, String help, String... choices) {
        description = new Description(section, label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }

    /** Whether it means anything beside these other settings. */
    public boolean applies(Function<TriggerSetting, String> others) {
        return switch (this) {
            case THRESHOLD -> others.apply(EVENT).equals(id());
            case TO -> others.apply(DO).equals("mail");
            case WEBHOOK, PROGRAM, ACTION -> others.apply(DO).equals(id());
            case TOUCH -> ACTION.applies(others);
            case TIME_LIMIT -> PROGRAM.applies(others);
            default -> true;
        };
    }

    /** Whether it must be given where it applies. */
    public boolean required() {
        return EnumSet.of(ON, EVENT, THRESHOLD, DO, TO, WEBHOOK, PROGRAM, ACTION)
                .contains(this);
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        String value = Setting.super.normal(typed.strip(), now);
        try {
            return value.isEmpty() ? value : checked(value);
        } catch (Fault fault) {
            throw refusal(fault.sentence());
        }
    }

    static long seconds(String offset) {
        return offset.startsWith("-")
                ? -Durations.parse(offset.substring(1))
                : Durations.parse(offset.replaceFirst("^\\+", ""));
    }

    static List<String> words(String program) {
        return Shell.split(program)
                .filter(words -> !words.isEmpty() && words.getFirst().startsWith("/"))
                .orElseThrow(() -> Fault.badInput("Start with the program's full path, and close every quote."));
    }

    private String checked(String value) {
        return switch (this) {
            case MATCH, THRESHOLD -> {
                if (!Filter.isPrecise(value)) {
                    throw Fault.badInput("Each term must name its column, as in id:41.");
                }
                yield value;
            }
            case OFFSET -> {
                long seconds = seconds(value);
                if (seconds != 0 && value.matches("[+-]?\\d+")) {
                    throw Fault.badInput("Give its unit, as in 90s or -10m.");
                }
                yield seconds == 0
                        ? ""
                        : (seconds < 0 ? "-" : "") + Durations.exactly(atMost(Math.abs(seconds), LONGEST, "30d"));
            }
            case TO -> String.join(",", Mail.addresses(value));
            case WEBHOOK -> new Webhook(value).address();
            case PROGRAM -> Shell.quote(words(value));
            case PER_HOUR -> Long.toString(atMost(Long.parseLong(value), MOST_PER_HOUR, "1000"));
            case LATE -> Long.toString(atMost(Long.parseLong(value), LONGEST, "30d"));
            case TIME_LIMIT -> Long.toString(atMost(Long.parseLong(value), LONGEST_RUN, "10m"));
            case DISABLED -> value.equals(ValueForm.YES) ? value : "";
            default -> value;
        };
    }

    private static long atMost(long value, long most, String words) {
        if (value > most) {
            throw Fault.badInput("It is at most " + words + ".");
        }
        return value;
    }

    private static String[] ids(Enum<?>... constants) {
        return Stream.of(constants).map(one -> Words.id(one.name())).toArray(String[]::new);
    }
}
