package org.batchdeck.connector.transport;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The one place where words are quoted for a POSIX shell. */
public final class Shell {
    private static final Pattern PLAIN = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./-]*");

    private Shell() {}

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
