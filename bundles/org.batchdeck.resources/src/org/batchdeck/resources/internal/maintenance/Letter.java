package org.batchdeck.resources.internal.maintenance;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Collectors;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.text.Words;

/** The notice to the users whose jobs a window affects. It names no user's jobs to the others. */
final class Letter {
    private static final DateTimeFormatter WHEN =
            DateTimeFormatter.ofPattern("EEEE, d MMMM uuuu, HH:mm", Locale.ENGLISH);

    private Letter() {}

    /** @param users their notes, which may have their mail addresses */
    static String of(Progress progress, String cluster, Notes users, ZoneId zone) {
        Window window = progress.window();
        String to = progress.users().stream()
                .map(user -> users.of(user).getOrDefault(CredentialSetting.MAIL.id(), user))
                .collect(Collectors.joining(", "));
        return """
   Bcc: %s
   Subject: Maintenance of %s on %s

   %s of %s will be out of service
   from %s until %s (%s).
   %s
   Nodes: %s

   You have jobs that may still be running on these nodes by then, or that ask for them.
   Please let your jobs save their state before the maintenance begins. A job that cannot
   end in time will not start on these nodes until the maintenance is over.
   """.formatted(
                        Words.oneLine(to),
                        cluster,
                        window.start().atZone(zone).toLocalDate(),
                        Words.count(window.hosts().size(), "node"),
                        cluster,
                        WHEN.format(window.start().atZone(zone)),
                        WHEN.format(window.end().atZone(zone)),
                        zone.getId(),
                        window.settings()
                                .text(WindowSetting.PURPOSE)
                                .map(purpose -> "\nPurpose: " + purpose)
                                .orElse(""),
                        window.hostList());
    }
}
