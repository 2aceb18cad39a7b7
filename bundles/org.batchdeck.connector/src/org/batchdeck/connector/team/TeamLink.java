package org.batchdeck.connector.team;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;
import org.batchdeck.connector.Fault;

/**
 * A cluster's folder in the home's {@code store/} or {@code state/}. In a team it is a symbolic link, so that everything
 * finds the team's files in the usual place, and what the home had before waits beside it.
 */
public record TeamLink(Path path) {
    static final List<String> KINDS = List.of("store", "state");

    /** @throws Fault when what is written here would be lost */
    public void requireWritable() {
        trouble().ifPresent(why -> {
            throw Fault.failed(why);
        });
        if (isJoined() && Files.exists(root().resolve(Mirror.MARK))) {
            throw Fault.failed(
                    "The history of " + path.getFileName() + " is a mirror; change it where its agent runs.");
        }
    }

    /** Gives the team's group its rights to what this account has written. */
    public void share() {
        if (isJoined()) {
            GroupRights.extend(root(), target());
        }
    }

    Optional<String> trouble() {
        return isJoined() && !Files.isReadable(path)
                ? Optional.of("The team's folder " + target()
                        + " is missing or closed to you; its agent makes it, for a cluster of the same name.")
                : Optional.empty();
    }

    void join(Path root) {
        Path target = root.resolve(String.valueOf(parent().getFileName())).resolve(String.valueOf(path.getFileName()));
        try {
            if (!exists(own())) {
                if (!exists(path)) {
                    Files.createDirectories(path);
                }
                Files.move(path, own());
            }
            if (!Files.isSymbolicLink(path) || !target().equals(target)) {
                Path draft = Files.createSymbolicLink(path.resolveSibling("." + UUID.randomUUID()), target);
                Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw Fault.failed(path + " cannot be linked to " + target, e);
        }
    }

    /** Starts the team's folder, if there is none yet, as a copy of the home's own. */
    void found() {
        Path target = target();
        if (Files.exists(target)) {
            return;
        }
        try {
            // A share that is not mounted must not be replaced by a local folder.
            if (!Files.isDirectory(root())) {
                throw new NoSuchFileException(root().toString());
            }
            Path draft = Files.createDirectories(target.resolveSibling("." + UUID.randomUUID()));
            try {
                PathUtils.copyDirectory(own().toRealPath(), draft);
                GroupRights.extend(root(), draft);
                Files.move(draft, target);
            } finally {
                if (exists(draft)) {
                    PathUtils.deleteDirectory(draft);
                }
            }
        } catch (IOException e) {
            throw Fault.failed(target + " cannot be created", e);
        }
    }

    void leave() {
        try {
            if (isJoined()) {
                Files.delete(path);
            }
            if (exists(own()) && !exists(path)) {
                Files.move(own(), path);
            }
        } catch (IOException e) {
            throw Fault.failed(own() + " cannot be put back as " + path, e);
        }
    }

    /** A link that the operator has made, say to a larger disk, has no such neighbour. */
    private boolean isJoined() {
        return Files.isSymbolicLink(path) && exists(own());
    }

    private Path own() {
        return path.resolveSibling("." + path.getFileName() + ".own");
    }

    private Path parent() {
        return Objects.requireNonNull(path.getParent());
    }

    private Path root() {
        return target().resolve("../..").normalize();
    }

    private Path target() {
        try {
            return Files.readSymbolicLink(path);
        } catch (IOException e) {
            throw Fault.failed(path + " cannot be read", e);
        }
    }

    private static boolean exists(Path file) {
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    }
}
