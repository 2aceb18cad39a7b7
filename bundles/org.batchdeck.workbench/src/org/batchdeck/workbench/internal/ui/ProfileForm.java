package org.batchdeck.workbench.internal.ui;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.cluster.Trial;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Team;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Destination;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.jspecify.annotations.Nullable;

/** The fields of a connection, for adding and editing one. */
final class ProfileForm {
    private static final String HERE = "On this machine";
    private static final String SSH = "Over SSH";
    private static final String SYSTEM_SSH = "Over SSH, by the system's ssh";
    private static final String DETECT = "Detect it";
    /** As scp writes it. One letter before the colon is a drive. */
    private static final Pattern MIRRORED = Pattern.compile("([^/\\\\]{2,}):([^:]*)");

    private ProfileForm() {}

    /** All but the name, starting as in the profile. */
    static List<FormField> fields(Clusters clusters, Profile start) {
        Predicate<FormValues> local = values -> values.text("where").equals(HERE);
        List<String> schedulers = Stream.of(
                        Stream.of(DETECT),
                        clusters.drivers().stream().map(Driver::id),
                        Stream.ofNullable(start.scheduler()))
                .flatMap(ids -> ids)
                .distinct()
                .toList();
        Optional<Team> team = Optional.ofNullable(start.team());
        String folderHelp = "Leave it empty to use the PATH, or else the usual folders.";
        return List.of(
                FormField.of(
                                FormField.Kind.CHOICE,
                                "where",
                                "Where it is",
                                "For Kerberos or hardware keys, choose the system's ssh.")
                        .offering(List.of(HERE, SSH, SYSTEM_SSH))
                        .startingAs(start.ssh() == null ? HERE : start.systemSsh() ? SYSTEM_SSH : SSH),
                text("ssh", "Destination", "USER@HOST, USER@HOST:PORT, or an alias of ~/.ssh/config.", start.ssh())
                        .mandatory()
                        .checkedBy(Destination::parse)
                        .shownWhen(local.negate()),
                FormField.of(FormField.Kind.CHOICE, "scheduler", "Scheduler", "The installed drivers.")
                        .offering(schedulers)
                        .startingAs(Objects.requireNonNullElse(start.scheduler(), DETECT)),
                FormField.of(FormField.Kind.FOLDER, "bin", "Command folder", folderHelp)
                        .startingAs(start.ssh() == null ? Objects.requireNonNullElse(start.bin(), "") : "")
                        .shownWhen(local),
                text("remote-bin", "Command folder", folderHelp, start.ssh() == null ? null : start.bin())
                        .shownWhen(local.negate()),
                text("setup", "Set-up step", "Shell text to run first, such as: module load slurm", start.setup()),
                text(
                                "privilege",
                                "Privilege prefix",
                                "Goes before commands that need rights, such as: sudo",
                                start.privilege())
                        .checkedBy(prefix -> new Profile("any", null, null, Mode.CONFIRM, null, false, null, prefix)),
                mode(start),
                FormField.of(
                                FormField.Kind.FLAG,
                                "file-edits",
                                "File edits",
                                "Let changes write the scheduler's configuration, with a backup.")
                        .startingAs(start.fileEdits() ? ValueForm.YES : ""),
                text(
                        "team",
                        "Team's folder",
                        "To follow an agent: a shared folder, or USER@HOST:/its/home to mirror.",
                        team.map(one -> one.ssh() == null ? one.folder() : one.ssh() + ":" + one.folder())
                                .orElse(null)),
                text(
                                "team-program",
                                "Batchdeck there",
                                "Leave it empty if batchdeck is on that machine's PATH.",
                                team.map(Team::program).orElse(null))
                        .shownWhen(
                                values -> MIRRORED.matcher(values.text("team")).matches()));
    }

    static FormField mode(Profile start) {
        return FormField.of(
                        FormField.Kind.CHOICE,
                        "mode",
                        "Mode",
                        "Whether changes are refused, previewed first, or run at once.")
                .offering(Stream.of(Mode.values()).map(Mode::label).toList())
                .startingAs(start.mode().label());
    }

    static Mode mode(FormValues values) {
        return Words.choose("mode", values.text("mode"), List.of(Mode.values()), Mode::label);
    }

    static Profile profile(String name, FormValues values) {
        boolean local = values.text("where").equals(HERE);
        return new Profile(
                name,
                values.text("scheduler").equals(DETECT) ? null : values.text("scheduler"),
                local && values.optional("bin").isPresent() ? values.path("bin").toString() : values.text("remote-bin"),
                mode(values),
                values.text("ssh"),
                values.text("where").equals(SYSTEM_SSH),
                values.text("setup"),
                values.text("privilege"),
                team(values),
                values.optional("file-edits").isPresent());
    }

    private static @Nullable Team team(FormValues values) {
        Matcher mirrored = MIRRORED.matcher(values.text("team"));
        if (mirrored.matches()) {
            return new Team(mirrored.group(2), mirrored.group(1), values.text("team-program"));
        }
        return values.text("team").isEmpty()
                ? null
                : new Team(values.path("team").toString(), null, null);
    }

    /** Saves the profile once its scheduler has answered, and shows its cluster. */
    static Errand.Result testAndSave(
            Desk desk, Clusters clusters, Profile profile, Errand.Progress progress, Function<Profile, Cluster> save) {
        progress.at(profile.ssh() == null ? "Asking the scheduler…" : "Logging in and asking the scheduler…");
        try (Trial trial = clusters.tryOut(profile)) {
            progress.committing("Found " + trial.software() + ". Saving…");
            Cluster saved = save.apply(trial.profile());
            return Errand.Result.closing(() -> desk.show(saved));
        }
    }

    private static FormField text(String id, String label, String help, @Nullable String start) {
        return FormField.of(FormField.Kind.TEXT, id, label, help).startingAs(Objects.requireNonNullElse(start, ""));
    }
}
