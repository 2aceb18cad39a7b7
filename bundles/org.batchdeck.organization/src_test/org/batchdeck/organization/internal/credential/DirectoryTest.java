package org.batchdeck.organization.internal.credential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Limit.Measure;
import org.batchdeck.connector.model.Limit.Scope;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.setting.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class DirectoryTest {
    private static final Ref SCIENCE = new Ref("account", "science");
    private static final Ref PHYSICS = new Ref("account", "physics");
    private static final Ref ANA = new Ref("user", "ana");
    private static final Ref PLACE = new Ref("association", "ana@physics");
    private static final Ref HIGH = new Ref("qos", "high");
    private static final List<Credential> LISTED = List.of(
            new Credential("account", "science", List.of(), Map.of()),
            new Credential("account", "physics", List.of("science"), Map.of("share", "3")),
            new Credential("account", "chem", List.of("science"), Map.of("share", "1")),
            new Credential("user", "ana", List.of("physics", "chem"), List.of(PLACE), Map.of(), Map.of()),
            new Credential(
                    "association",
                    "ana@physics",
                    List.of("physics"),
                    List.of(),
                    Map.of("max-cores", "20"),
                    Map.of("priority", new Entity.Inherited("5", "account science"))));
    private static final List<Job> JOBS = List.of(
            job("1", JobState.RUNNING, "ana", "physics", 16, "n[1-2]"),
            job("2", JobState.RUNNING, "ana", "chem", 4, "n2"),
            job("3", JobState.RUNNING, "guest", "physics", 8, "n3"),
            job("4", JobState.PENDING, "ana", "physics", 64, null),
            job("5", JobState.COMPLETED, "gone", "physics", 99, "n1"));
    private static final List<Limit> LIMITS = List.of(
            limit(SCIENCE, Measure.NODES, Scope.TOTAL, 2.0, 6.0, null, SCIENCE),
            limit(PLACE, Measure.CORES, Scope.TOTAL, null, 20.0, null, ANA, PHYSICS),
            limit(HIGH, Measure.JOBS, Scope.PER_USER, null, 4.0, null, HIGH),
            limit(HIGH, Measure.CORES, Scope.PER_JOB, null, 16.0, null, HIGH),
            limit(PHYSICS, Measure.CORE_SECONDS, Scope.TOTAL, null, 7200.0, 7200.0, PHYSICS),
            limit(PHYSICS, Measure.OTHER, Scope.TOTAL, null, 5.0, null, PHYSICS));

    private final Directory directory = new Directory(
            snapshot(LISTED),
            kind -> new Notes(kind.equals("user") ? Map.of("left", Map.of("mail", "left@example.org")) : Map.of()));

    @Test
    void limitsAreCountedFromTheJobsThatTheyCover() {
        assertThat(directory.limits())
                .extracting(use -> use.words() + ", " + use.state())
                .containsExactly(
                        "3 of 6 nodes, OVER_SOFT",
                        "16 of 20 cores, CLEAR",
                        "2 of 4 jobs per user, CLEAR",
                        "1 of 4 jobs per user, CLEAR",
                        "16 of 16 cores per job, null",
                        "2.0 of 2.0 core-hours, REACHED",
                        "– of 5 widgets, null");
        assertThat(nearest(directory.row(directory.get(ANA)))).isEqualTo("16 of 20 cores");
        assertThat(nearest(directory.rowWithin("", directory.get(ANA), "chem"))).isEqualTo("2 of 4 jobs per user");
        assertThat(directory.limitsOn(directory.get(ANA))).hasSize(5);
    }

    @Test
    void theUsersOfAnAccountThatIsNotListedAreUnknown() {
        Directory blind = new Directory(snapshot(List.of()), kind -> new Notes(Map.of()));
        assertThat(blind.row(blind.get(PHYSICS)).users()).isNull();
    }

    @Test
    void theTreeHasThoseThatOnlyJobsOrNotesMentionAndEachUseOnce() {
        assertThat(TreeDataset.rows(directory))
                .extracting(row -> row.label().replaceAll("account |user ", "") + " "
                        + row.use().cores())
                .containsExactly(
                        "science 28",
                        "science > chem 4",
                        "science > chem > ana 4",
                        "science > physics 24",
                        "science > physics > ana 16",
                        "science > physics > ana > association ana@physics 16",
                        "science > physics > guest 8",
                        "left 0",
                        "qos high 28");
        assertThat(directory.row(directory.get(SCIENCE)).users()).isEqualTo(2);
        assertThat(directory.jobFilterOf(directory.get(SCIENCE))).contains("account:science,physics,chem");
        assertThat(directory.jobFilterOf(directory.get(PLACE))).contains("account:physics user:ana");
    }

    @Test
    void aValueSaysWhereItIsFrom() {
        CredentialRow place = directory.row(directory.get(PLACE));
        assertThat(Stream.of(CredentialSetting.MAX_CORES, CredentialSetting.PRIORITY, CredentialSetting.MAX_JOBS)
                        .map(setting -> CredentialDataset.valueOf(setting, place, ZoneOffset.UTC)))
                .containsExactly("20 (set here)", "5 (inherited from account science)", null);
    }

    @Test
    void siblingsShareTheirAccount() {
        Siblings siblings = Siblings.of(directory, directory.get(PHYSICS));
        assertThat(siblings.targets()).containsEntry(PHYSICS, 0.75);
        assertThat(siblings.owner("physics", "ana")).isEqualTo(PHYSICS);
        assertThat(siblings.owner("science", "stranger")).isEqualTo(Siblings.OTHERS);
        Schema users = new Schema(
                CredentialKind.USER,
                "user",
                List.of(Property.like(CredentialSetting.SHARE).usually("1")),
                Set.of(),
                Map.of(),
                Map.of());
        assertThat(Siblings.of(directory, directory.get(PLACE))
                        .withUsualShares(kind -> Optional.of(users))
                        .targets())
                .containsOnlyKeys(ANA, new Ref("user", "guest"));
        assertThat(Siblings.of(directory, directory.get(PLACE)).cores())
                .isEqualTo(Map.of(ANA, 16.0, new Ref("user", "guest"), 8.0));
    }

    @Test
    void accountsInACircleAreStillShown() {
        Directory circle = new Directory(
                snapshot(List.of(
                        new Credential("account", "physics", List.of("chem"), Map.of()),
                        new Credential("account", "chem", List.of("physics"), Map.of()))),
                kind -> new Notes(Map.of()));
        assertThat(TreeDataset.rows(circle))
                .extracting(CredentialRow::label)
                .contains("account chem", "account chem > account physics");
    }

    @Test
    void aMailAddressIsChecked() {
        ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC);
        assertThat(CredentialSetting.MAIL.normal(" o'neil+hpc@uni.example ", now))
                .isEqualTo("o'neil+hpc@uni.example");
        for (String wrong : List.of(
                "ana",
                "ana@",
                "a b@c.org",
                "a@b.org,c@d.org",
                "-f@b.org",
                "a@b..org",
                "a@b.org.",
                "a@b.org\nBcc: c@d.org")) {
            assertThatThrownBy(() -> CredentialSetting.MAIL.normal(wrong, now), wrong)
                    .isInstanceOf(Fault.class);
        }
    }

    private static String nearest(CredentialRow row) {
        return Objects.requireNonNull(row.nearest()).words();
    }

    private static Snapshot snapshot(List<Credential> listed) {
        return Snapshot.EMPTY
                .with(Part.CREDENTIALS, Reading.of(listed, Instant.EPOCH))
                .with(Part.JOBS, Reading.of(JOBS, Instant.EPOCH))
                .with(Part.LIMITS, Reading.of(LIMITS, Instant.EPOCH));
    }

    private static Limit limit(
            Ref holder,
            Measure measure,
            Scope scope,
            @Nullable Double soft,
            double hard,
            @Nullable Double used,
            Ref... covers) {
        return new Limit(
                holder,
                "setting",
                measure,
                measure == Measure.OTHER ? "widgets" : "",
                scope,
                List.of(covers),
                soft,
                hard,
                used);
    }

    private static Job job(String id, JobState state, String user, String account, int cores, @Nullable String hosts) {
        return new Job(
                id,
                "run",
                state,
                state.name(),
                new Credentials(user, null, account, "batch", "high"),
                new Resources(cores, 1, 0, null),
                new JobTimes(null, null, null, null, 60L, 3600L),
                new Standing(null, null, null, 0, null),
                hosts,
                Map.of());
    }
}
