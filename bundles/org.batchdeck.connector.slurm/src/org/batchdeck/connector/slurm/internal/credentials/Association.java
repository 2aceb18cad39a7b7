package org.batchdeck.connector.slurm.internal.credentials;

import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.text.Words;

/**
 * A user's place in an account, named like {@code alice@physics} or {@code alice@physics/gpu}.
 *
 * @param partition empty when it holds for all
 */
record Association(String user, String account, String partition) {
    static final String KIND = "association";

    /** Of one that is to be made. A user's name may have an @ of its own. */
    static Association parse(String name) {
        int at = name.lastIndexOf('@');
        int slash = name.indexOf('/', at + 1);
        if (at < 1 || at + 1 == name.length() || slash == at + 1 || name.endsWith("/")) {
            throw Fault.badInput(Words.quote(name)
                    + " is not the name of an association, such as alice@physics or alice@physics/gpu.");
        }
        return new Association(
                name.substring(0, at),
                name.substring(at + 1, slash < 0 ? name.length() : slash),
                slash < 0 ? "" : name.substring(slash + 1));
    }

    /** Of one that was read, whatever characters its account's name has. */
    static Association of(Credential read) {
        String account = read.parents().getFirst();
        String partition = read.reaches().stream()
                .filter(ref -> ref.kind().equals(Credential.QUEUE))
                .map(Credential.Ref::name)
                .findFirst()
                .orElse("");
        int rest = new Association("", account, partition).name().length();
        return new Association(read.name().substring(0, read.name().length() - rest), account, partition);
    }

    String name() {
        return user + "@" + account + (partition.isEmpty() ? "" : "/" + partition);
    }
}
