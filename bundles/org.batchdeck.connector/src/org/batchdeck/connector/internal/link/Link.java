package org.batchdeck.connector.internal.link;

import java.util.List;

/** A way to start programs on one machine. */
public interface Link extends AutoCloseable {
    /** The machine, as a sentence names it. */
    String place();

    /** Logs in first, if need be, and throws a fault if that fails. */
    Pipes start(List<String> command);

    @Override
    default void close() {}
}
