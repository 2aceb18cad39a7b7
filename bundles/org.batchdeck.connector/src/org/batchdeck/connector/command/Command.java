package org.batchdeck.connector.command;

import org.batchdeck.connector.Fault;

/**
 * A command, with its options and help in picocli's annotations. Register it as a service whose {@link #PATH} property
 * is its words: {@code @Component(property = Command.PATH + "=cluster add")}.
 */
public interface Command {
    String PATH = "batchdeck.command";

    int DONE = 0;
    int FAILED = 1;
    int WRONG_USE = 2;
    int DONE_WITH_REJECTS = 3;

    /**
     * @return the exit status
     * @throws Fault to end with its sentence and status
     */
    int run(Invocation invocation);

    /** Whether it takes {@code --at}, and is then given clusters that show that moment. */
    default boolean showsThePast() {
        return false;
    }
}
