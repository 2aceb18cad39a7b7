package org.batchdeck.connector.send;

import java.util.List;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;

/**
 * A message in plain text. Anyone's text is safe in it: the subject and the attachments' names are kept to one line.
 *
 * @param to bare addresses
 */
public record Mail(List<String> to, String subject, String text, List<Attachment> attachments) {
    private static final int LONGEST_SUBJECT = 200;
    private static final Pattern ADDRESS = Pattern.compile("[\\w+][\\w.+=%'-]{0,63}@[A-Za-z0-9][A-Za-z0-9.-]{0,252}");

    /** @param type such as {@code application/pdf} */
    public record Attachment(String name, String type, byte[] content) {
        public Attachment {
            name = inert(name);
            type = type.matches("[\\w.+-]+/[\\w.+-]+") ? type : "application/octet-stream";
        }
    }

    /** @throws Fault as bad input, for a wrong address or none */
    public Mail {
        to = addresses(String.join(",", to));
        subject = inert(
                subject.codePointCount(0, subject.length()) > LONGEST_SUBJECT
                        ? subject.substring(0, subject.offsetByCodePoints(0, LONGEST_SUBJECT)) + "…"
                        : subject);
    }

    public Mail(List<String> to, String subject, String text) {
        this(to, subject, text, List.of());
    }

    /** @throws Fault as bad input, unless it is one address or more, joined by commas or semicolons */
    public static List<String> addresses(String typed) {
        List<String> all = Words.items(typed.replace(';', ',')).stream()
                .map(Mail::address)
                .distinct()
                .toList();
        if (all.isEmpty()) {
            throw Fault.badInput("Name a mail address.");
        }
        return all;
    }

    static String address(String typed) {
        if (!ADDRESS.matcher(typed).matches()) {
            throw Fault.badInput(Words.quote(typed) + " is not a mail address, such as ops@example.org.");
        }
        return typed;
    }

    /** A reader would decode {@code =?} as the start of an encoded word, which may hold a line break. */
    private static String inert(String text) {
        return Words.oneLine(text).replace("=?", "= ?");
    }
}
