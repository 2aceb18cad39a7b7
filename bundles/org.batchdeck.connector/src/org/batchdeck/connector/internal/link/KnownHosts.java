package org.batchdeck.connector.internal.link;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Shell;

/** What OpenSSH's {@code known_hosts} files say of one host. A key is its type and its Base64, as in those files. */
public final class KnownHosts {
    private static final int USUAL_PORT = 22;

    private final HostSettings host;
    private final String name;
    private final List<String> keys = new ArrayList<>();
    private final List<String> revoked = new ArrayList<>();

    public KnownHosts(HostSettings host) {
        this.host = host;
        name = host.keyAlias()
                .orElse(host.port() == USUAL_PORT ? host.name() : "[" + host.name() + "]:" + host.port())
                .toLowerCase(Locale.ROOT);
        for (Path file : host.knownHosts()) {
            SshConfig.lines(file).forEach(line -> take(List.of(line.strip().split("\\s+"))));
        }
    }

    /** The server must be asked for one of these first, or a key of another type would look like a change. */
    public boolean knowsType(String type) {
        return keys.stream().anyMatch(key -> key.startsWith(type + " "));
    }

    /** Whether to go on with a server that shows this key. If not, the interview has the reason. */
    public boolean admit(String key, String fingerprint, Interview interview) {
        if (revoked.contains(key)) {
            interview.refuse(Fault.failed("The host key of " + name + " has been revoked."));
            return false;
        }
        if (keys.contains(key)) {
            return true;
        }
        if (!keys.isEmpty()) {
            interview.refuse(changed(name, "the old one with ssh-keygen -R " + Shell.quote(List.of(name))));
            return false;
        }
        String question = "The host key of " + name + " is unknown. Its fingerprint is\n" + key.split(" ")[0] + " "
                + fingerprint + "\nCompare it with the one that the site publishes. Trust this key?";
        return interview.trusts(name, question) && remember(key, interview);
    }

    static Fault changed(String name, String remedy) {
        return Fault.failed("The host key of " + name + " has changed, so someone may be listening in;"
                + " if the site confirms the new key, remove " + remedy + ".");
    }

    private boolean remember(String key, Interview interview) {
        Path file = host.knownHosts().getFirst();
        keys.add(key);
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            byte[] old = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
            String line = (old.length == 0 || old[old.length - 1] == '\n' ? "" : "\n") + name + " " + key + "\n";
            Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            return true;
        } catch (IOException e) {
            interview.refuse(Fault.failed("The host key cannot be saved in " + file, e));
            return false;
        }
    }

    private void take(List<String> words) {
        boolean isRevoked = words.getFirst().equals("@revoked");
        List<String> entry = isRevoked ? words.subList(1, words.size()) : words;
        if (entry.size() >= 3 && !entry.getFirst().matches("[#@].*") && names(entry.getFirst())) {
            (isRevoked ? revoked : keys).add(entry.get(1) + " " + entry.get(2));
        }
    }

    private boolean names(String field) {
        String[] hashed = field.split("\\|");
        if (!field.startsWith("|1|") || hashed.length != 4) {
            return HostPatterns.match(Words.items(field), name);
        }
        try {
            Mac mac = Mac.getInstance("HmacSHA1");
            mac.init(new SecretKeySpec(Base64.getDecoder().decode(hashed[2]), "HmacSHA1"));
            return Arrays.equals(
                    mac.doFinal(name.getBytes(StandardCharsets.UTF_8)),
                    Base64.getDecoder().decode(hashed[3]));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            // As OpenSSH does, pass over a damaged line.
            return false;
        }
    }
}
