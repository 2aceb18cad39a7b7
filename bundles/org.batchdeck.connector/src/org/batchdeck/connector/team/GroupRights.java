package org.batchdeck.connector.team;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Whatever each member's umask is, a team's files get the group of its folder, and that group's rights to it. */
public final class GroupRights {
    private static final String ATTRIBUTES = "unix:mode,gid";
    private static final int ON_FILES = 0060;
    /** With the set-group-id bit, by which new files get the group at once. */
    private static final int ON_FOLDERS = 02070;

    private static final int PERMISSIONS = 07777;

    private GroupRights() {}

    /** To a cluster's folder, its parent, and all that is in it. No right is taken away, and no link is followed. */
    public static void extend(Path teamFolder, Path folder) {
        try {
            if (folder.getFileSystem().supportedFileAttributeViews().contains("unix")) {
                Map<String, Object> wanted = Files.readAttributes(teamFolder, ATTRIBUTES);
                extend(Objects.requireNonNull(folder.getParent()), wanted, 0);
                extend(folder, wanted, Integer.MAX_VALUE);
            }
        } catch (IOException e) {
            // A folder that has gone is reported by whoever next needs it.
        }
    }

    private static void extend(Path file, Map<String, Object> wanted, int depth) {
        if (Files.isSymbolicLink(file)) {
            return;
        }
        boolean folder = Files.isDirectory(file);
        try {
            Map<String, Object> found = Files.readAttributes(file, ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
            if (!Objects.equals(found.get("gid"), wanted.get("gid"))) {
                Files.setAttribute(file, "unix:gid", wanted.get("gid"), LinkOption.NOFOLLOW_LINKS);
            }
            int mode = mode(found) | (folder ? (mode(wanted) | 02000) & ON_FOLDERS : mode(wanted) & ON_FILES);
            if (mode != mode(found)) {
                Files.setAttribute(file, "unix:mode", mode, LinkOption.NOFOLLOW_LINKS);
            }
        } catch (IOException e) {
            // It is another member's, who does the same, or has just been deleted.
        }
        String[] names = folder && depth > 0 ? file.toFile().list() : null;
        for (String name : names == null ? new String[0] : names) {
            extend(file.resolve(name), wanted, depth - 1);
        }
    }

    private static int mode(Map<String, Object> attributes) {
        return (Integer) Objects.requireNonNull(attributes.get("mode")) & PERMISSIONS;
    }
}
