package org.batchdeck.connector.internal.link;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Prompter;
import org.jspecify.annotations.Nullable;

/** The questions of one attempt to get in. Once one goes unanswered, no more are put. */
public final class Interview {
    /** Longer than a push to a phone takes to be confirmed. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Supplier<Optional<Prompter>> person;
    private volatile boolean asked;
    private volatile boolean asking;
    private volatile long lastHeard = System.nanoTime();
    private volatile @Nullable Fault refusal;

    public Interview(Supplier<Optional<Prompter>> person) {
        this.person = person;
    }

    public Optional<String> secret(String question) {
        String shown = Words.oneLine(question.strip().lines().toList().getLast().replaceFirst(":$", ""));
        return ask(
                prompter -> prompter.secret(tamed(question)),
                "No answer was given to \"" + shown + "\".",
                "There is no terminal to answer \"" + shown
                        + "\" on; run this on one, or use a login that asks nothing.");
    }

    public boolean trusts(String host, String question) {
        return ask(
                        prompter -> Optional.of("yes").filter(yes -> prompter.trusts(tamed(question))),
                        "The host key of " + host + " was not accepted.",
                        "The host key of " + host + " is unknown, and there is no terminal to ask on;"
                                + " check and accept it once with ssh, or with this command on a terminal.")
                .isPresent();
    }

    /** Ends the attempt for a reason that says more than the client's own failure will. */
    public void refuse(Fault why) {
        refusal = why;
    }

    public Optional<Fault> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** A failure that stands until the person wants another try. */
    public Fault held(Fault cause) {
        return asked ? Fault.failed(cause.sentence() + " It is not tried again until you reconnect.") : cause;
    }

    boolean hasAsked() {
        return asked;
    }

    /** The server has been silent for too long. A person's time does not count. */
    public boolean isOverdue() {
        return !asking && System.nanoTime() - lastHeard > PATIENCE.toNanos();
    }

    private Optional<String> ask(Function<Prompter, Optional<String>> question, String declined, String nobody) {
        if (refusal != null) {
            return Optional.empty();
        }
        asking = true;
        try {
            Optional<Prompter> prompter = person.get();
            asked = prompter.isPresent();
            Optional<String> answer = prompter.flatMap(question);
            if (answer.isEmpty()) {
                refusal = Fault.failed(asked ? declined : nobody);
            }
            return answer;
        } finally {
            lastHeard = System.nanoTime();
            asking = false;
        }
    }

    /** A server writes part of a question, and must not drive the terminal. */
    private static String tamed(String question) {
        return question.strip().lines().map(Words::oneLine).collect(Collectors.joining("\n"));
    }
}
