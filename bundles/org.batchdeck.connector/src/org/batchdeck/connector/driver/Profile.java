package org.batchdeck.connector.driver;

import java.util.Objects;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Destination;
import org.jspecify.annotations.Nullable;

/**
 * How to reach one cluster. It never holds a secret.
 *
 * @param scheduler a driver's id; null for a cluster that has only imported history
 * @param bin the folder of the scheduler's commands, on the machine where they run; null for the PATH
 * @param ssh a {@link Destination}; null when the commands run on this machine
 * @param systemSsh whether the system's own client logs in
 * @param setup shell text that runs before the commands, such as {@code module load slurm}
 * @param privilege the words before a privileged command, such as {@code sudo}
 * @param team null when the history and the documents are this home's own
 * @param fileEdits whether a change may write the scheduler's configuration files
 */
public record Profile(
        String name,
        @Nullable String scheduler,
        @Nullable String bin,
        Mode mode,
        @Nullable String ssh,
        boolean systemSsh,
        @Nullable String setup,
        @Nullable String privilege,
        @Nullable Team team,
        boolean fileEdits) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
    private static final Pattern PREFIX = Pattern.compile("[\\w/][\\w@%+=:,./ -]*");

    /** The name becomes a file name, hence its limits. Blank text counts as none. */
    public Profile {
        // A profile file that names no mode gets the safe one.
        mode = Objects.requireNonNullElse(mode, Mode.CONFIRM);
        scheduler = given(scheduler);
        bin = given(bin);
        ssh = given(ssh);
        setup = given(setup);
        privilege = given(privilege);
        systemSsh &= ssh != null || (team != null && team.ssh() != null);
        if (!NAME.matcher(name).matches()) {
            throw Fault.badInput(
                    Words.quote(name)
                            + " cannot name a cluster: use up to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit.");
        }
        if (ssh != null) {
            Destination.parse(ssh);
        }
        if (privilege != null && !PREFIX.matcher(privilege).matches()) {
            throw Fault.badInput("A privilege prefix is a program and plain words, such as sudo -u slurm.");
        }
    }

    public Profile(
            String name,
            @Nullable String scheduler,
            @Nullable String bin,
            Mode mode,
            @Nullable String ssh,
            boolean systemSsh,
            @Nullable String setup,
            @Nullable String privilege) {
        this(name, scheduler, bin, mode, ssh, systemSsh, setup, privilege, null);
    }

    public Profile(
            String name,
            @Nullable String scheduler,
            @Nullable String bin,
            Mode mode,
            @Nullable String ssh,
            boolean systemSsh,
            @Nullable String setup,
            @Nullable String privilege,
            @Nullable Team team) {
        this(name, scheduler, bin, mode, ssh, systemSsh, setup, privilege, team, false);
    }

    public Profile(String name, @Nullable String scheduler, @Nullable String bin, Mode mode) {
        this(name, scheduler, bin, mode, null, false, null, null);
    }

    public Profile(String name, @Nullable String scheduler, @Nullable String bin) {
        this(name, scheduler, bin, Mode.CONFIRM);
    }

    public Profile with(Mode other) {
        return new Profile(name, scheduler, bin, other, ssh, systemSsh, setup, privilege, team, fileEdits);
    }

    /** The same way in, to another scheduler or command folder. */
    public Profile with(@Nullable String otherScheduler, @Nullable String otherBin) {
        return new Profile(name, otherScheduler, otherBin, mode, ssh, systemSsh, setup, privilege, team, fileEdits);
    }

    /** Such a change needs no answer from the scheduler. */
    public boolean differsOnlyInMode(Profile other) {
        return with(other.mode).equals(other);
    }

    public Profile editingFiles(boolean allowed) {
        return new Profile(name, scheduler, bin, mode, ssh, systemSsh, setup, privilege, team, allowed);
    }

    public Profile named(String other) {
        return new Profile(other, scheduler, bin, mode, ssh, systemSsh, setup, privilege, team, fileEdits);
    }

    static @Nullable String given(@Nullable String text) {
        return text == null || text.isBlank() ? null : text.strip();
    }
}
