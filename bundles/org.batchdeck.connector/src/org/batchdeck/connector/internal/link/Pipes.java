package org.batchdeck.connector.internal.link;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.batchdeck.connector.text.Words;

/**
 * The streams of a program on some machine.
 *
 * @param end stops it, and may be run more than once
 */
public record Pipes(OutputStream in, InputStream out, InputStream errors, Runnable end) {

    static Pipes of(Process process) {
        return new Pipes(
                process.getOutputStream(), process.getInputStream(), process.getErrorStream(), () -> end(process));
    }

    /** Stops a process of ours, with all that it has started. */
    public static void end(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.toHandle().destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** The end of a sentence: the last line of what a program said, if anything. */
    public static String verdict(String said) {
        return said.isBlank()
                ? "."
                : ": " + Words.oneLine(said.strip().lines().toList().getLast()).replaceFirst("\\.$", "") + ".";
    }
}
