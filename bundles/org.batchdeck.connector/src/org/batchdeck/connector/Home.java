package org.batchdeck.connector;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The folder of one person's settings, store and logs. It is registered as a service before anything else runs. */
public record Home(Path root) {
    private static final String CACHE = "cache";

    /** The given folder, else {@code BATCHDECK_HOME}, else the platform's usual place; created private if missing. */
    public static Home open(@Nullable Path given) {
        Path root = (given != null ? given : usualPlace()).toAbsolutePath().normalize();
        try {
            if (!Files.isDirectory(root)) {
                Files.createDirectories(root);
                closeToOthers(root);
            }
        } catch (IOException e) {
            throw Fault.badInput("The home folder " + root + " cannot be created", e);
        }
        return new Home(root);
    }

    /** A folder in the home, created if missing. */
    public Path folder(String name) {
        Path folder = root.resolve(name);
        try {
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw Fault.failed("The folder " + folder + " cannot be created", e);
        }
    }

    /** For what can be had again of a cluster, and is nobody else's to read, even in a shared home. It is created if missing. */
    public Path cache(String cluster) {
        Path all = folder(CACHE);
        try {
            closeToOthers(all);
        } catch (IOException e) {
            throw Fault.failed("The folder " + all + " cannot be made private", e);
        }
        return folder(CACHE + "/" + cluster);
    }

    public void dropCache(String cluster) {
        Path folder = root.resolve(CACHE).resolve(cluster);
        try {
            if (Files.exists(folder)) {
                PathUtils.deleteDirectory(folder);
            }
        } catch (IOException e) {
            throw Fault.failed(folder + " cannot be removed", e);
        }
    }

    /** The person at the keyboard, whichever account the commands then run under. */
    public static String person() {
        String user = System.getProperty("user.name");
        String behindSudo = System.getenv("SUDO_USER");
        return behindSudo == null || behindSudo.isEmpty() || behindSudo.equals(user)
                ? user
                : behindSudo + " (as " + user + ")";
    }

    /** This machine's name. */
    public static String machine() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }

    private static Path usualPlace() {
        Path user = variable("HOME").orElse(Path.of(System.getProperty("user.home")));
        String system = System.getProperty("os.name");
        Path data = system.startsWith("Mac")
                ? user.resolve("Library/Application Support")
                : variable(system.startsWith("Windows") ? "LOCALAPPDATA" : "XDG_DATA_HOME")
                        .orElse(user.resolve(".local/share"));
        return variable("BATCHDECK_HOME").orElse(data.resolve("batchdeck"));
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
    }

    private static void closeToOthers(Path folder) throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
    }
}
