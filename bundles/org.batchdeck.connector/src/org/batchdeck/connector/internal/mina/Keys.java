package org.batchdeck.connector.internal.mina;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.sshd.client.auth.pubkey.KeyPairIdentity;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKey;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.session.SessionContext;
import org.apache.sshd.common.signature.SignatureFactoriesManager;
import org.apache.sshd.common.util.io.resource.PathResource;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.internal.link.HostSettings;
import org.batchdeck.connector.internal.link.Interview;

/** Offers the agent's keys, then those in files. A passphrase is asked only for a key that the server would take. */
final class Keys extends UserAuthPublicKeyFactory {
    private final HostSettings host;
    private final Interview interview;
    private final Map<Path, KeyPair> unlocked;

    Keys(HostSettings host, Interview interview, Map<Path, KeyPair> unlocked) {
        this.host = host;
        this.interview = interview;
        this.unlocked = unlocked;
    }

    @Override
    public UserAuthPublicKey createUserAuth(ClientSession ignored) {
        return new UserAuthPublicKey() {
            @Override
            protected Iterator<PublicKeyIdentity> createPublicKeyIterator(
                    ClientSession session, SignatureFactoriesManager signatures) {
                return offers(session, signatures);
            }
        };
    }

    private Iterator<PublicKeyIdentity> offers(ClientSession session, SignatureFactoriesManager signatures) {
        List<PublicKey> named =
                host.keys().stream().flatMap(file -> publicHalf(file).stream()).toList();
        List<PublicKeyIdentity> held = host.agent().map(Agent::keysAt).orElse(List.of()).stream()
                .filter(key -> !host.keysOnly() || named.stream().anyMatch(other -> same(key, other)))
                // A server allows few tries, so those that the settings name go first.
                .sorted(Comparator.comparing(key -> named.stream().noneMatch(other -> same(key, other))))
                .toList();
        Function<KeyPair, PublicKeyIdentity> signer = pair -> new KeyPairIdentity(signatures, session, pair);
        Stream<Supplier<Optional<PublicKeyIdentity>>> files = host.keys().stream()
                .filter(Files::isRegularFile)
                .filter(file -> publicHalf(file)
                        .filter(half -> held.stream().anyMatch(key -> same(key, half)))
                        .isEmpty())
                .map(file -> () -> publicHalf(file)
                        .map(half -> locked(half, () -> load(file, true).map(signer)))
                        .or(() -> load(file, false).map(signer)));
        return Stream.concat(
                        held.stream().<Supplier<Optional<PublicKeyIdentity>>>map(key -> () -> Optional.of(key)), files)
                .toList()
                .stream()
                .map(Supplier::get)
                .filter(Optional::isPresent)
                .map(Optional::get)
                .iterator();
    }

    private static boolean same(PublicKeyIdentity key, PublicKey other) {
        return KeyUtils.compareKeys(key.getKeyIdentity().getPublic(), other);
    }

    private static PublicKeyIdentity locked(PublicKey half, Supplier<Optional<PublicKeyIdentity>> unlock) {
        return new PublicKeyIdentity() {
            @Override
            public KeyPair getKeyIdentity() {
                return new KeyPair(half, null);
            }

            @Override
            public Map.Entry<String, byte[]> sign(SessionContext session, String algorithm, byte[] data)
                    throws Exception {
                return unlock.get()
                        .orElseThrow(() -> new IOException("the key stays locked"))
                        .sign(session, algorithm, data);
            }
        };
    }

    private static Optional<PublicKey> publicHalf(Path file) {
        try {
            return Optional.ofNullable(
                    KeyUtils.loadPublicKey(file.toString().endsWith(".pub") ? file : Path.of(file + ".pub")));
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            // The private key holds it too.
            return Optional.empty();
        }
    }

    /** @param needed whether the server wants this key; another that cannot be read must not bar a password */
    private Optional<KeyPair> load(Path file, boolean needed) {
        if (unlocked.containsKey(file)) {
            return Optional.of(unlocked.get(file));
        }
        AtomicBoolean asked = new AtomicBoolean();
        try (InputStream in = Files.newInputStream(file)) {
            Iterable<KeyPair> pairs =
                    SecurityUtils.loadKeyPairIdentities(null, new PathResource(file), in, (session, key, retry) -> {
                        asked.set(true);
                        return interview.secret("Passphrase of " + file + ":").orElse(null);
                    });
            if (pairs == null) {
                throw new IOException("it is not a private key");
            }
            KeyPair pair = pairs.iterator().next();
            unlocked.put(file, pair);
            return Optional.of(pair);
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            if ((needed || asked.get()) && interview.refusal().isEmpty()) {
                interview.refuse(
                        asked.get()
                                ? Fault.failed("The passphrase of " + file + " is wrong.")
                                : Fault.failed("The key " + file + " cannot be read", e));
            }
            return Optional.empty();
        }
    }
}
