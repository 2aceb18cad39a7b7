package org.batchdeck.connector.config;

/** One file as it was read, and as it should be. */
public record FileEdit(ConfigFile before, ConfigFile after) {
    public String path() {
        return before.path();
    }
}
