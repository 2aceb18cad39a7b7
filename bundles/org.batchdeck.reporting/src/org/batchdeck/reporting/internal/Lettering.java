package org.batchdeck.reporting.internal;

import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.batchdeck.connector.text.Words;

/** Makes the text of one export printable. A letter that cannot be shown is written as its code, and remembered. */
public final class Lettering {
    private static final int MOST_NAMED = 20;

    private final IntPredicate printable;
    private final SortedSet<Integer> missing = new TreeSet<>();

    public Lettering(IntPredicate printable) {
        this.printable = printable;
    }

    /** Codes rather than one sign for all, so that two names in a script that the font lacks stay apart. */
    public String print(String text) {
        StringBuilder printed = new StringBuilder();
        Words.oneLine(text).codePoints().forEach(letter -> {
            if (printable.test(letter)) {
                printed.appendCodePoint(letter);
            } else {
                missing.add(letter);
                printed.append('[').append(code(letter)).append(']');
            }
        });
        return printed.toString();
    }

    public Optional<String> warning() {
        String named = missing.stream()
                .limit(MOST_NAMED)
                .map(letter -> Character.toString(letter) + " (" + code(letter) + ")")
                .collect(Collectors.joining(", "));
        String more = missing.size() > MOST_NAMED ? " and " + (missing.size() - MOST_NAMED) + " more" : "";
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("The report's font lacks " + named + more + "; each is printed as its code.");
    }

    /** Leaves out the middle of a long name, since names that start alike tend to differ at the end. */
    public static String shorten(String name, int most) {
        int[] letters = name.codePoints().toArray();
        int tail = most / 3;
        return letters.length <= most
                ? name
                : new String(letters, 0, most - tail - 1) + "…" + new String(letters, letters.length - tail, tail);
    }

    private static String code(int letter) {
        return String.format(Locale.ROOT, "U+%04X", letter);
    }
}
