package org.batchdeck.connector.recording;

/** What a sample is of. */
public enum Scope {
    /** Its subject is empty. */
    CLUSTER,
    QUEUE,
    /** A compute node, or the head node. */
    HOST,
    /** Its subject is {@code License.key}. */
    LICENSE,
    /** Calls to the scheduler; its subject is {@code Vitals.Calls.key}. */
    CALLS
}
