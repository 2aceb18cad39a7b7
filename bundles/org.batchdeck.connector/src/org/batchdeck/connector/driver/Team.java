package org.batchdeck.connector.driver;

import java.nio.file.Path;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.transport.Destination;
import org.jspecify.annotations.Nullable;

/**
 * Where a team keeps a cluster's history and documents.
 *
 * @param folder holds {@code store/} and {@code state/}, as an agent's home does
 * @param ssh the {@link Destination} that the folder is mirrored from; null when it is on this machine
 * @param program {@code batchdeck} on that machine; null for the one on the PATH
 */
public record Team(
        String folder, @Nullable String ssh, @Nullable String program) {
    public Team {
        ssh = Profile.given(ssh);
        program = ssh == null ? null : Profile.given(program);
        if (Profile.given(folder) == null) {
            throw Fault.badInput("A team needs its folder: a shared one, or the home of its agent.");
        }
        folder = ssh == null
                ? Path.of(folder.strip()).toAbsolutePath().normalize().toString()
                : folder.strip();
        if (ssh != null) {
            Destination.parse(ssh);
        }
    }

    /** As a sentence names it. */
    public String place() {
        return ssh == null ? folder : folder + " on " + Destination.parse(ssh).host();
    }
}
