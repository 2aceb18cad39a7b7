package org.batchdeck.connector.store.internal.files;

/** A cluster's history as one commit left it. */
public record Edition(ClusterFolder folder, Manifest manifest) implements Version<Manifest> {}
