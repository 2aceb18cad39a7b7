package org.batchdeck.connector.cluster;

/** An interest in a cluster's parts, which keeps them polled until it is closed. */
@FunctionalInterface
public interface Watch extends AutoCloseable {
    @Override
    void close();
}
