package org.batchdeck.connector.store.internal.files;

/** A manifest's entry for a file that never changes. */
public interface SealedFile {
    String name();

    Seal seal();
}
