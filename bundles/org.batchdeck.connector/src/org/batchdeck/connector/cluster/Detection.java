package org.batchdeck.connector.cluster;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Installation;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Shell;
import org.batchdeck.connector.transport.Transport;
import org.jspecify.annotations.Nullable;

/** Finds which scheduler a machine has, and where its commands are. */
final class Detection {
    private static final String ON_PATH = "PATH";

    private Detection() {}

    /**
     * The profile with what it leaves open filled in.
     *
     * @param transport to the profile's machine, with no command folder
     */
    static Profile complete(Profile profile, List<Driver> drivers, Transport transport) {
        if (profile.scheduler() != null && profile.bin() != null) {
            return profile;
        }
        List<Profile> found = new ArrayList<>();
        List<String> sought = new ArrayList<>();
        for (Driver driver : drivers) {
            if (profile.scheduler() == null || driver.id().equals(profile.scheduler())) {
                driver.installation().ifPresent(signs -> {
                    sought.add(signs.telltale());
                    transport
                            .text(Call.of("/bin/sh", "-c", script(signs, profile.bin())))
                            .lines()
                            .distinct()
                            .map(folder -> profile.bin() != null || folder.equals(ON_PATH) ? profile.bin() : folder)
                            .forEach(folder -> found.add(profile.with(driver.id(), folder)));
                });
            }
        }
        if (found.stream().anyMatch(one -> one.bin() == null)) {
            found.removeIf(one -> one.bin() != null);
        }
        if (found.size() > 1) {
            throw Fault.badInput("There are several schedulers, so name one and its command folder: "
                    + Words.some(found.stream()
                            .map(one -> one.scheduler() + " " + where(one))
                            .toList()) + ".");
        }
        if (found.isEmpty() && profile.scheduler() == null) {
            throw Fault.failed("A scheduler cannot be reached: there is no " + String.join(" or ", sought) + " "
                    + where(profile)
                    + (profile.bin() == null
                            ? " or in the usual folders; give a command folder or a set-up step."
                            : "."));
        }
        return found.isEmpty() ? profile : found.getFirst();
    }

    private static String where(Profile profile) {
        return profile.bin() == null ? "on the PATH" : "in " + profile.bin();
    }

    private static String script(Installation signs, @Nullable String bin) {
        String name = Shell.quote(List.of(signs.telltale()));
        String folders =
                bin == null ? String.join(" ", signs.folders()) : Shell.folder(bin, word -> Shell.quote(List.of(word)));
        // A link such as "current" is kept, since it outlives an upgrade, and what it leads to is not counted again.
        return (bin == null ? "command -v " + name + " >/dev/null && echo " + ON_PATH + " && exit; " : "")
                + "for d in " + folders + "; do [ -x \"$d\"/" + name + " ] && ! [ \"$d\" -ef \"$first\" ]"
                + " && first=${first:-$d} && printf '%s\\n' \"$d\"; done; true";
    }
}
