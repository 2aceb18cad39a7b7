package org.batchdeck.connector.slurm.internal.settings;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;

/** How Slurm writes a value, in scontrol's answers and in slurm.conf alike. */
enum Notation {
    TEXT,
    /** A preempt mode, without the additions that only the whole cluster has. */
    PREEMPTION,
    /** Names or hosts, where ALL is no restriction. */
    ACCESS,
    FLAG,
    NUMBER,
    /** A count for which 0 and 1 mean the same. */
    AT_LEAST_ONE,
    SECONDS,
    /** Seconds, where 0 is none. */
    SECONDS_IF_ANY,
    /** A time limit, in which a bare number is minutes. */
    LIMIT,
    /** The same, where 0 is none. */
    LIMIT_IF_ANY,
    /** Written like a time limit, but to the second; 0 is none. */
    CLOCK,
    /** A flag that a time of 0 stands for. */
    NO_TIME,
    MINUTES,
    /** Minutes or no end, held as they are typed; 0 is none. */
    OVERRUN,
    SIGNED,
    MEGABYTES,
    STATE,
    SHARING,
    LOG_LEVEL,
    LOG_FLAGS;

    static final String UNLIMITED = "unlimited";
    static final List<String> LEVELS =
            List.of("quiet", "fatal", "error", "info", "verbose", "debug", "debug2", "debug3", "debug4", "debug5");
    private static final List<String> FLAGS =
            Words.items("Accrue,Agent,AuditRPCs,Backfill,BackfillMap,BurstBuffer,Cgroup,ConMgr,CPU_Bind,"
                    + "CpuFrequency,Data,DBD_Agent,Dependency,Elasticsearch,Energy,ExtSensors,Federation,FrontEnd,Gang,GLOB_SILENCE,Gres,Hetjob,"
                    + "JobAccountGather,JobComp,JobContainer,License,MPI,Network,NetworkRaw,NodeFeatures,NO_CONF_HASH,Power,Priority,Profile,Protocol,"
                    + "Reservation,Route,Script,SelectType,Steps,Switch,TimeCray,TLS,TraceJobs,Triggers,WorkQueue");
    private static final Map<String, String> STATES =
            Map.of("open", "UP", "draining", "DRAIN", "stopped", "DOWN", "closed", "INACTIVE");
    private static final Set<String> ENDLESS = Set.of("UNLIMITED", "INFINITE", "-1");
    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,6})-)?(\\d{1,9})(?::(\\d{1,9}))?(?::(\\d{1,9}))?");

    /** In its setting's form; empty for what is not set, or cannot be read. */
    String read(String text) {
        String capitals = text.toUpperCase(Locale.ROOT);
        if (text.isEmpty() || text.equals("(null)") || text.equals("N/A")) {
            return "";
        }
        return switch (this) {
            case TEXT -> text;
            case PREEMPTION ->
                Words.items(text.toLowerCase(Locale.ROOT)).stream()
                        .filter(Set.of("cancel", "requeue", "suspend")::contains)
                        .findFirst()
                        .orElse("off");
            case ACCESS -> capitals.equals("ALL") ? "" : text;
            case FLAG -> Set.of("YES", "TRUE", "UP", "1").contains(capitals) ? ValueForm.YES : "";
            case NUMBER, SECONDS -> number(text, 1);
            case AT_LEAST_ONE -> text.equals("0") ? "1" : number(text, 1);
            case SECONDS_IF_ANY -> number(text, 1).replaceFirst("^0$", "");
            case MEGABYTES -> number(text, Amounts.MIB).replaceFirst("^0$", "");
            case LIMIT -> time(text, 60);
            case LIMIT_IF_ANY -> time(text, 60).replaceFirst("^0$", "");
            case CLOCK -> time(text, 1).replaceFirst("^0$", "");
            case NO_TIME -> time(text, 1).equals("0") ? ValueForm.YES : "";
            case MINUTES -> number(text, 60);
            case OVERRUN -> ENDLESS.contains(capitals) ? UNLIMITED : overrun(number(text, 60));
            case SIGNED -> text.matches("-?\\d{1,12}") ? Long.toString(Long.parseLong(text)) : "";
            case STATE ->
                STATES.keySet().stream()
                        .filter(word -> capitals.equals(STATES.get(word)))
                        .findFirst()
                        .orElse("");
            case SHARING -> text.toLowerCase(Locale.ROOT).replaceFirst("^(yes|force)$", "$1:4");
            case LOG_LEVEL -> text.matches("\\d") ? LEVELS.get(Integer.parseInt(text)) : text.toLowerCase(Locale.ROOT);
            case LOG_FLAGS ->
                Words.items(text).stream()
                        .map(flag -> FLAGS.stream()
                                .filter(flag::equalsIgnoreCase)
                                .findFirst()
                                .orElse(flag))
                        .collect(Collectors.joining(","));
        };
    }

    /** @param value in its setting's form, and not empty */
    String write(String value) {
        return switch (this) {
            case PREEMPTION, FLAG, SHARING -> value.toUpperCase(Locale.ROOT);
            case STATE -> Objects.requireNonNull(STATES.get(value));
            case MEGABYTES -> Long.toString(Math.ceilDiv(Long.parseLong(value), Amounts.MIB));
            case LIMIT, LIMIT_IF_ANY -> clock(Duration.ofMinutes(Math.ceilDiv(Long.parseLong(value), 60)));
            case CLOCK -> clock(Duration.ofSeconds(Long.parseLong(value)));
            case NO_TIME -> "0";
            case MINUTES -> Long.toString(Math.ceilDiv(Long.parseLong(value), 60));
            case OVERRUN -> value.equals(UNLIMITED) ? "UNLIMITED" : Long.toString(Durations.parse(value) / 60);
            default -> value;
        };
    }

    /** A unit may follow, as in "300 sec". */
    private static String number(String text, long unit) {
        String digits = text.split(" ", 2)[0];
        return digits.matches("\\d{1,12}") ? Long.toString(Long.parseLong(digits) * unit) : "";
    }

    /** Rounded up to a multiple of the grain; empty for no end. */
    private static String time(String text, long grain) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return "";
        }
        long[] parts = IntStream.rangeClosed(1, 4)
                .mapToLong(group -> Long.parseLong(Objects.requireNonNullElse(time.group(group), "0")))
                .toArray();
        boolean startsWithHours = time.group(1) != null || time.group(4) != null;
        long seconds = startsWithHours
                ? parts[0] * 86_400 + parts[1] * 3600 + parts[2] * 60 + parts[3]
                : parts[1] * 60 + parts[2];
        return Long.toString(Math.ceilDiv(seconds, grain) * grain);
    }

    private static String clock(Duration time) {
        return (time.toDays() > 0 ? time.toDays() + "-" : "")
                + String.format(
                        Locale.ROOT, "%02d:%02d:%02d", time.toHoursPart(), time.toMinutesPart(), time.toSecondsPart());
    }

    private static String overrun(String seconds) {
        return seconds.matches("0?") ? "" : Durations.exactly(Long.parseLong(seconds));
    }
}
