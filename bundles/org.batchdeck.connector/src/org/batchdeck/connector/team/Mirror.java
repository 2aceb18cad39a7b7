package org.batchdeck.connector.team;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Upstream;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Team;
import org.batchdeck.connector.internal.link.Pipes;
import org.batchdeck.connector.task.Locks;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transports;
import org.batchdeck.connector.transport.Unfinished;

/** A copy in the home of one cluster in a team's folder on another machine. */
final class Mirror {
    /** A file of this name marks a folder as a copy, to which nothing must be added. */
    static final String MARK = "mirror-of";

    private static final String LIST = """
            cd "state/$1" || { echo "its agent has no cluster named $1, or has not run yet" >&2; exit 1; }
            for file in $2; do [ ! -f "$file" ] || sha256sum "$file" || exit; done
            """;
    private static final Pattern LISTED = Pattern.compile("(\\p{XDigit}{64}) [ *](\\w[\\w.-]*)");
    private static final String DOCUMENTS = "*.json";
    private static final int TRIES = 5;
    /** Well below what a system allows one argument. */
    private static final int PIECE = 60_000;

    private final String cluster;
    private final Team team;
    private final Path root;
    private final Remote remote;
    private final Locks locks = new Locks();
    private final Chore history = new Chore(this::copyHistory);
    private final Chore snapshot = new Chore(() -> {
        copyState(DOCUMENTS);
        copyState(Bulletin.FILES);
    });

    Mirror(Home home, Profile profile, Team team, Transports transports) {
        this.team = team;
        cluster = profile.name();
        // Another source gets another copy, so that the two never mix.
        root = home.root()
                .resolve("mirror")
                .resolve(UUID.nameUUIDFromBytes((team.ssh() + " " + team.folder()).getBytes(StandardCharsets.UTF_8))
                        .toString());
        try {
            for (String kind : TeamLink.KINDS) {
                Files.createDirectories(root.resolve(kind).resolve(cluster));
            }
            if (Files.notExists(root.resolve(MARK))) {
                Files.writeString(root.resolve(MARK), team.place() + "\n");
            }
        } catch (IOException e) {
            throw Fault.failed(root + " cannot be written", e);
        }
        Profile login = new Profile(cluster, null, null, Mode.CONFIRM, team.ssh(), profile.systemSsh(), null, null);
        remote = new Remote(transports.open(login), team);
    }

    Path root() {
        return root;
    }

    /** Copies the documents and the store if that is due, and says why they may be behind. */
    Optional<String> history() {
        return history.runIfDue().map(why -> "The mirror of " + team.place() + " is behind: " + why);
    }

    /** Copies the documents and the agent's snapshot if that is due. One that is missed simply grows old. */
    void snapshot() {
        snapshot.runIfDue();
    }

    /** See {@link Upstream#sends}. */
    synchronized void send(String document, Consumer<Path> draft) {
        for (int tried = 0; tried < TRIES; tried++) {
            copyState(DOCUMENTS);
            Path file = state().resolve(document + ".json");
            Path next = state().resolve("." + UUID.randomUUID() + ".part");
            try {
                String seen = Document.fingerprint(file);
                draft.accept(next);
                if (put(document, seen, Base64.getEncoder().encodeToString(Files.readAllBytes(next)))) {
                    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
                    return;
                }
            } catch (IOException e) {
                throw Fault.failed(file + " cannot be written", e);
            } finally {
                next.toFile().delete();
            }
        }
        throw Fault.failed("Others keep changing the document " + document + "; try again.");
    }

    void close() {
        remote.transport().close();
    }

    /** False when it is no longer as it was seen. */
    private boolean put(String document, String seen, String content) {
        List<String> words = new ArrayList<>(List.of("document", "put", ".", cluster, document, seen));
        for (int at = 0; at < content.length(); at += PIECE) {
            words.add(content.substring(at, Math.min(content.length(), at + PIECE)));
        }
        try {
            Output said = remote.batchdeck(words);
            if (said.status() != Command.DONE && said.status() != Command.DONE_WITH_REJECTS) {
                throw Fault.failed("The change did not reach " + team.place() + Pipes.verdict(said.errors()));
            }
            return said.status() == Command.DONE;
        } catch (Unfinished e) {
            throw Fault.failed("Whether the change has reached " + team.place() + " is unknown", e);
        }
    }

    private void copyHistory() {
        copyState(DOCUMENTS);
        Locks.Held lock = locks.take(root, cluster).orElseThrow(() -> Fault.failed("Another process is copying it."));
        try (lock) {
            for (String folder :
                    List.of("store/" + cluster, "store/" + cluster + "/recordings", "store/" + cluster + "/usage")) {
                new StoreMirror(
                                remote,
                                folder,
                                root.resolve(folder),
                                root.resolve("staging-" + folder.replace('/', ' ')))
                        .update();
            }
        } catch (IOException e) {
            throw Fault.failed(root + " cannot be updated", e);
        }
    }

    private synchronized void copyState(String glob) {
        for (int tried = 0; tried < TRIES; tried++) {
            Map<String, String> sums = new HashMap<>();
            remote.text(LIST, cluster, glob)
                    .lines()
                    .map(LISTED::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> sums.put(line.group(2), line.group(1)));
            if (sums.entrySet().stream().allMatch(file -> copy(file.getKey(), file.getValue()))) {
                dropAllBut(sums.keySet(), glob);
                return;
            }
        }
        throw Fault.failed("Its documents change faster than they can be copied.");
    }

    private boolean copy(String name, String sum) {
        Predicate<Path> sound = file -> Document.fingerprint(file).equals(sum);
        return sound.test(state().resolve(name))
                || remote.copy("state/" + cluster + "/" + name, state().resolve(name), sound);
    }

    private void dropAllBut(Set<String> names, String glob) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(state(), glob)) {
            for (Path file : files) {
                if (!names.contains(String.valueOf(file.getFileName()))) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            throw Fault.failed(state() + " cannot be written", e);
        }
    }

    private Path state() {
        return root.resolve("state").resolve(cluster);
    }
}
