package org.batchdeck.cli.internal.commands;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.cluster.Trial;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Team;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code cluster add} and {@code cluster edit} share. One that is not given changes nothing. */
final class ProfileOptions {
    @Option(names = "--scheduler", paramLabel = "KIND", description = "Such as slurm. By default it is detected.")
    private @Nullable String scheduler;

    @Option(
            names = "--ssh",
            paramLabel = "USER@HOST[:PORT]",
            description = "Run its commands there. An alias of ~/.ssh/config will do.")
    private @Nullable String ssh;

    @Option(
            names = "--system-ssh",
            negatable = true,
            description = "Log in with the system's ssh, for Kerberos, hardware keys and shared connections.")
    private @Nullable Boolean systemSsh;

    @Option(
            names = "--bin",
            paramLabel = "DIR",
            description = "The folder of the scheduler's commands, if they are not on the PATH.")
    private @Nullable String bin;

    @Option(
            names = "--setup",
            paramLabel = "TEXT",
            description = "Shell text to run first, such as 'module load slurm'.")
    private @Nullable String setup;

    @Option(
            names = "--privilege",
            paramLabel = "TEXT",
            description = "What goes before a command that needs rights, such as sudo.")
    private @Nullable String privilege;

    @Option(
            names = "--mode",
            paramLabel = "read-only|confirm|direct",
            description = "Whether changes are refused, asked about (the default) or run at once.")
    private @Nullable String mode;

    @Option(
            names = "--file-edits",
            negatable = true,
            description = "Let changes write the scheduler's configuration files. By default they only offer a patch.")
    private @Nullable Boolean fileEdits;

    @Option(
            names = "--team",
            paramLabel = "DIR",
            description = "The folder with a team's history and documents. Only the agent then collects.")
    private @Nullable String team;

    @Option(
            names = "--team-ssh",
            paramLabel = "USER@HOST[:PORT]",
            description = "Mirror that folder, such as the agent's home, from there.")
    private @Nullable String teamSsh;

    @Option(
            names = "--team-program",
            paramLabel = "FILE",
            description = "Where batchdeck is on that machine, if it is not on the PATH.")
    private @Nullable String teamProgram;

    @Option(names = "--no-check", description = "Save it even though its scheduler does not answer now.")
    private boolean unchecked;

    Profile appliedTo(Profile old) {
        Profile profile = new Profile(
                old.name(),
                scheduler != null ? scheduler : old.scheduler(),
                bin != null ? bin : old.bin(),
                mode == null ? old.mode() : mode.isBlank() ? Mode.CONFIRM : Words.choose("mode", mode, Mode.class),
                ssh != null ? ssh : old.ssh(),
                systemSsh != null ? systemSsh : old.systemSsh(),
                setup != null ? setup : old.setup(),
                privilege != null ? privilege : old.privilege(),
                team(Optional.ofNullable(old.team())),
                fileEdits != null ? fileEdits : old.fileEdits());
        if (Boolean.TRUE.equals(systemSsh) && !profile.systemSsh()) {
            throw Fault.badInput("--system-ssh needs a destination in --ssh.");
        }
        return profile;
    }

    /**
     * Saves the profile once its scheduler has answered, unless that is waived.
     *
     * @return what was found, for the end of a sentence
     */
    String check(Clusters clusters, Profile profile, Consumer<Profile> save) {
        if (unchecked) {
            if (profile.scheduler() == null) {
                throw Fault.badInput("With --no-check nothing is detected, so give --scheduler.");
            }
            save.accept(profile);
            return "";
        }
        try (Trial trial = clusters.tryOut(profile)) {
            save.accept(trial.profile());
            boolean detected = profile.bin() == null && trial.profile().bin() != null;
            return " (" + trial.software()
                    + (detected ? ", in " + trial.profile().bin() : "") + ")";
        }
    }

    private @Nullable Team team(Optional<Team> old) {
        String folder = team != null ? team : old.map(Team::folder).orElse("");
        if (folder.isBlank() && Stream.of(teamSsh, teamProgram).allMatch(given -> given == null || given.isBlank())) {
            return null;
        }
        return new Team(
                folder,
                teamSsh != null ? teamSsh : old.map(Team::ssh).orElse(null),
                teamProgram != null ? teamProgram : old.map(Team::program).orElse(null));
    }
}
