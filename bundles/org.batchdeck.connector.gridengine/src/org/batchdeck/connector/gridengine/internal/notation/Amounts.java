package org.batchdeck.connector.gridengine.internal.notation;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers, sizes and times as Grid Engine writes them. What is absent, infinite or none of these is null. */
public final class Amounts {
    private static final Pattern NUMBER = Pattern.compile("(-?(?:\\d{1,18}\\.?\\d*|\\.\\d+))([kmgtKMGT]?)");
    private static final Pattern CLOCK = Pattern.compile("(\\d{0,9}):(\\d{0,9}):(\\d{0,9})");

    private Amounts() {}

    /** A small suffix is a power of 1000, and a capital one of 1024. */
    public static @Nullable Double number(@Nullable String text) {
        Matcher number = NUMBER.matcher(Objects.requireNonNullElse(text, ""));
        if (!number.matches()) {
            return null;
        }
        double amount = Double.parseDouble(number.group(1));
        String suffix = number.group(2);
        int power = suffix.isEmpty() ? 0 : "kmgt".indexOf(suffix.toLowerCase(Locale.ROOT)) + 1;
        return amount * Math.pow("kmgt".contains(suffix) ? 1000 : 1024, power);
    }

    public static @Nullable Long whole(@Nullable String text) {
        Double number = number(text);
        return number == null ? null : Math.round(number);
    }

    public static @Nullable Integer count(@Nullable String text) {
        Long whole = whole(text);
        return whole == null ? null : Math.clamp(whole, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** From seconds, or from hours, minutes and seconds of which any may be left out, as in {@code 1::30}. */
    public static @Nullable Long seconds(@Nullable String text) {
        Matcher clock = CLOCK.matcher(Objects.requireNonNullElse(text, ""));
        if (!clock.matches()) {
            return whole(text);
        }
        long seconds = 0;
        for (int part = 1; part <= 3; part++) {
            seconds = seconds * 60 + Long.parseLong("0" + clock.group(part));
        }
        return seconds;
    }

    /** A time in a list. It names no zone, so the commands are run in UTC. */
    public static @Nullable Instant listed(@Nullable String text) {
        try {
            return text == null ? null : LocalDateTime.parse(text).toInstant(ZoneOffset.UTC);
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    /** A time in a job's details, in seconds, where 0 is never. From 2038 on it is printed as a negative number. */
    public static @Nullable Instant epoch(@Nullable String text) {
        return text != null && text.matches("-?[1-9]\\d{0,9}")
                ? Instant.ofEpochSecond(Math.floorMod(Long.parseLong(text), 1L << 32))
                : null;
    }
}
