package org.batchdeck.connector.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Team;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.team.Bulletin;
import org.batchdeck.connector.transport.Transports;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TeamTest {
    private static final Set<Part<?>> PARTS = Set.of(Part.SCHEDULER, Part.JOBS);

    @TempDir
    Path folder;

    private final ScriptedDriver driver = new ScriptedDriver("scripted", Duration.ZERO);
    private final List<Clusters> opened = new ArrayList<>();
    private Path shared;

    record Note(String text) {}

    @BeforeEach
    void makeTheTeamsFolder() throws IOException {
        shared = Files.createDirectory(folder.resolve("team"));
        Files.setPosixFilePermissions(shared, PosixFilePermissions.fromString("rwxrwx---"));
    }

    @AfterEach
    void close() {
        opened.forEach(Clusters::close);
    }

    @Test
    void theAgentsOwnFilesFoundTheTeamsAndAFollowersWaitForItsReturn() {
        note("agent").change(old -> new Note("the agent's"));
        note("ann").change(old -> new Note("Ann's own"));
        join("agent", Role.AGENT);
        Clusters ann = join("ann", Role.COMMAND);
        assertThat(note("ann").read().text()).isEqualTo("the agent's");

        note("ann").change(old -> new Note("for all"));
        ann.edit(new Profile("alpha", "scripted", null));
        assertThat(note("agent").read().text()).isEqualTo("for all");
        assertThat(note("ann").read().text()).isEqualTo("Ann's own");
    }

    @Test
    void whatAMemberWritesGetsTheGroupsRightsToTheFolder() throws IOException {
        join("agent", Role.AGENT);
        note("agent").change(old -> new Note("for all"));

        for (String file : List.of("state", "state/alpha", "state/alpha/note.json", "state/alpha/.lock")) {
            assertThat(Files.getPosixFilePermissions(shared.resolve(file)))
                    .contains(PosixFilePermission.GROUP_READ, PosixFilePermission.GROUP_WRITE);
        }
    }

    @Test
    void aFollowerMakesNothingInTheTeamsFolderAndSaysWhatIsMissing() {
        Cluster cluster = join("ann", Role.WORKBENCH).get("alpha");

        assertThat(cluster.upstream().follows()).isTrue();
        assertThat(cluster.upstream().catchUp()).get().asString().contains("its agent makes it");
        assertThatThrownBy(() -> note("ann").change(old -> old)).hasMessageContaining("its agent makes it");
        assertThat(shared).isEmptyDirectory();
    }

    @Test
    void aFolderThatIsMissingOrTheHomeItselfIsRefused() throws IOException {
        Files.delete(shared);
        assertThatThrownBy(() -> join("ann", Role.COMMAND)).hasMessageContaining("no such file or folder");

        shared = folder.resolve("ann");
        assertThatThrownBy(() -> join("ann", Role.COMMAND)).hasMessageContaining("this home itself");
    }

    @Test
    void aLinkOfTheOperatorsOwnIsLeftAlone() throws IOException {
        Path link = Files.createSymbolicLink(
                Files.createDirectories(folder.resolve("ann/store")).resolve("alpha"), shared);
        clusters("ann").add(new Profile("alpha", "scripted", null));

        assertThat(link).isSymbolicLink();
    }

    @Test
    void aFollowerLeavesTheSchedulerAloneWhileTheAgentPublishesButNotForAChange() {
        Cluster agent = join("agent", Role.AGENT).get("alpha");
        Cluster ann = join("ann", Role.WORKBENCH).get("alpha");
        ann.snapshot(PARTS);
        assertThat(driver.asked).hasSize(1);

        new Bulletin(shared.resolve("state/alpha")).publish(agent.snapshot(PARTS));
        driver.asked.clear();
        Cluster bob = join("bob", Role.COMMAND).get("alpha");
        assertThat(bob.snapshot(PARTS).get(Part.SCHEDULER))
                .isEqualTo(agent.latest().get(Part.SCHEDULER));
        assertThat(driver.asked).isEmpty();

        bob.fresh(PARTS);
        assertThat(driver.asked).containsExactly(PARTS);
    }

    @Test
    void aDocumentFromAMirrorReplacesOnlyWhatWasSeen() throws IOException {
        note("agent").change(old -> new Note("first"));
        Path file = folder.resolve("agent/state/alpha/note.json");
        byte[] first = Files.readAllBytes(file);
        String seen = Document.fingerprint(file);
        note("agent").change(old -> new Note("second"));

        assertThat(Document.replace(file, seen, first)).isFalse();
        assertThat(note("agent").read().text()).isEqualTo("second");
        assertThat(Document.replace(file, Document.fingerprint(file), first)).isTrue();
        assertThat(note("agent").read().text()).isEqualTo("first");
    }

    private Clusters join(String person, Role role) {
        Clusters clusters = clusters(person);
        clusters.actAs(role);
        Team team = new Team(shared.toString(), null, null);
        clusters.add(new Profile("alpha", "scripted", null, Mode.CONFIRM, null, false, null, null, team));
        return clusters;
    }

    private Clusters clusters(String person) {
        opened.add(new Clusters(Home.open(folder.resolve(person)), new Transports(), List.of(driver)));
        return opened.getLast();
    }

    private Document<Note> note(String person) {
        return new Documents(Home.open(folder.resolve(person))).open("alpha", "note", Note.class, 1, new Note(""));
    }
}
