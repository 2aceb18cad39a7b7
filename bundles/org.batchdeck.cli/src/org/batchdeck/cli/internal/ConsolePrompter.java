package org.batchdeck.cli.internal;

import java.io.Console;
import java.util.Optional;
import org.batchdeck.connector.transport.Prompter;

/** Asks on the terminal, one question at a time. */
record ConsolePrompter(Console console) implements Prompter {

    /** Empty when input or output is not a terminal. */
    static Optional<Prompter> ifAny() {
        // Java 22 to 24 would otherwise offer a console on pipes too, and echo a password there.
        System.setProperty("jdk.console", "java.base");
        return Optional.ofNullable(System.console()).map(ConsolePrompter::new);
    }

    @Override
    public synchronized Optional<String> secret(String question) {
        return Optional.ofNullable(console.readPassword("%s ", question)).map(String::new);
    }

    @Override
    public synchronized boolean trusts(String question) {
        String answer = console.readLine("%s (yes/no) ", question);
        return answer != null && answer.strip().matches("(?i)y(es)?");
    }
}
