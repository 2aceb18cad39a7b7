package org.batchdeck.simulator.internal.life;

/** Holds the entities of one of the {@link Schemas}. */
interface Register {
    boolean has(String name);

    /**
     * Checks an edit, and then does to the jobs what follows from it.
     *
     * @throws Fault before anything has changed
     */
    default void prepare(Edit edit) {}

    /** Changes the site, and nothing else: this alone is repeated when a checkpoint is read. */
    void apply(Edit edit);
}
