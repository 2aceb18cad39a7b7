package org.batchdeck.connector.model;

import org.batchdeck.connector.text.Words;

/** A state of a job, node or queue. */
public interface Status {
    /** The constant's name, as enums give it. */
    String name();

    Tone tone();

    /** The word in tables, filters and output, such as {@code node-fail}. */
    default String word() {
        return Words.id(name());
    }
}
