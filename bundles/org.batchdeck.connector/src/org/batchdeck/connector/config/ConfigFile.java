package org.batchdeck.connector.config;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.text.Words;

/**
 * A configuration file's content.
 *
 * @param path absolute, with no symbolic link in it
 * @param charset turns the text into the file's very bytes again
 */
public record ConfigFile(String path, String text, Charset charset) {
    /** UTF-8 if it is that, or else a character for each byte. */
    public static ConfigFile of(String path, byte[] bytes) {
        String text = new String(bytes, StandardCharsets.UTF_8);
        return Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes)
                ? new ConfigFile(path, text, StandardCharsets.UTF_8)
                : new ConfigFile(path, new String(bytes, StandardCharsets.ISO_8859_1), StandardCharsets.ISO_8859_1);
    }

    /** Each with its line end, if it has one. */
    public List<String> lines() {
        return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)"));
    }

    /** @throws Fault when the file's encoding cannot hold that text */
    public ConfigFile with(String other) {
        if (!charset.newEncoder().canEncode(other)) {
            throw Fault.failed(Words.oneLine(path) + " is not in UTF-8, and cannot hold these characters.");
        }
        return new ConfigFile(path, other, charset);
    }

    public byte[] bytes() {
        return text.getBytes(charset);
    }

    /** Its SHA-256. */
    String fingerprint() {
        return Document.fingerprint(bytes());
    }
}
