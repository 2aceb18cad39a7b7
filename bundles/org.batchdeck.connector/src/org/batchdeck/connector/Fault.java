package org.batchdeck.connector;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Something that went wrong for a reason a person can act on. Its message is one whole sentence, shown as it is. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean badInput;

    private Fault(String sentence, boolean badInput, @Nullable Throwable cause) {
        super(sentence, cause);
        this.badInput = badInput;
    }

    /** The request was wrong, or its input unreadable: the same request will fail again. */
    public static Fault badInput(String sentence) {
        return new Fault(sentence, true, null);
    }

    /** An input file could not be read: "{@code what}: the cause." */
    public static Fault badInput(String what, Exception cause) {
        return new Fault(what + ": " + reason(cause) + ".", true, cause);
    }

    /** The request was fine, but the scheduler, the disk or the like let it down. */
    public static Fault failed(String sentence) {
        return new Fault(sentence, false, null);
    }

    /** As {@link #failed(String)}, reading "{@code what}: the cause." */
    public static Fault failed(String what, Throwable cause) {
        return new Fault(what + ": " + reason(cause) + ".", false, cause);
    }

    /** A name that is not among those allowed, which the message lists. */
    public static Fault unknown(String kind, String name, Collection<String> known) {
        String choices = known.isEmpty() ? "there are none" : "the choices are " + String.join(", ", known);
        return badInput("There is no " + kind + " \"" + name + "\"; " + choices + ".");
    }

    /** Any throwable as a fault. One that is not a fault already is a defect, and goes to the log with its trace. */
    public static Fault of(Throwable thrown) {
        if (thrown instanceof Fault fault) {
            return fault;
        }
        System.getLogger(Fault.class.getName()).log(System.Logger.Level.ERROR, "Unexpected error", thrown);
        return failed("Batchdeck met an unexpected error, which is in its log", thrown);
    }

    public boolean isBadInput() {
        return badInput;
    }

    public String sentence() {
        return String.valueOf(getMessage());
    }

    private static String reason(Throwable cause) {
        String text = switch (cause) {
            case NoSuchFileException e -> "there is no such file or folder";
            case AccessDeniedException e -> "permission is denied";
            case FileAlreadyExistsException e -> "a file is in the way";
            case FileSystemException e when e.getReason() != null -> e.getReason();
            default -> cause.getMessage();
        };
        return text == null || text.isBlank()
                ? cause.getClass().getSimpleName()
                : text.strip().lines().findFirst().orElseThrow().replaceFirst("[.:]$", "");
    }
}
