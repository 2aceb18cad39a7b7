package org.batchdeck.connector.transport;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The one place where words are quoted for a POSIX shell. */
public final class Shell {
    private static final Pattern PLAIN = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./-]*");

    private static final Pattern PIECE =
            Pattern.compile("\\G(?:(\\s+)|'([^']*)'|\"([^\"]*)\"|\\\\([^\\w\\\\])|([^\\s'\"\\\\]+|\\\\))");

    private Shell() {}

    /** The words of a line, grouped by quotes, with nothing expanded; empty if a quote is left open. A backslash is itself, except before a space or a sign. */
    public static Optional<List<String>> split(String line) {
        List<String> words = new ArrayList<>();
        boolean inWord = false;
        int end = 0;
        for (Matcher piece = PIECE.matcher(line); piece.find(); end = piece.end()) {
            if (piece.group(1) == null) {
                String text = IntStream.rangeClosed(2, 5)
                        .mapToObj(piece::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow();
                words.add(inWord ? words.removeLast() + text : text);
            }
            inWord = piece.group(1) == null;
        }
        return end == line.length() ? Optional.of(words) : Optional.empty();
    }

    /** A line that a shell reads back as exactly these words. */
    public static String quote(List<String> words) {
        return words.stream()
                .map(word -> PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    /** A folder as one word of a shell. Unless it is absolute, it starts at that shell's home, with or without "~/". */
    public static String folder(String path, UnaryOperator<String> quote) {
        return path.startsWith("/") ? quote.apply(path) : "\"$HOME\"/" + quote.apply(path.replaceFirst("^~(/|$)", ""));
    }
}
