package org.batchdeck.organization.internal.credential;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.text.Words;

/** The kinds of credential that can be edited. */
public final class Kinds {
    private static final List<String> COMMON =
            List.of(Credential.USER, Credential.GROUP, Credential.ACCOUNT, Credential.QUEUE, Credential.QOS);

    private Kinds() {}

    public static EntityKind of(String id) {
        return id.equals(Credential.QUEUE) ? Equipment.QUEUE : new CredentialKind(id);
    }

    /** Those that its driver has. */
    public static List<Schema> schemasOf(Cluster cluster) {
        return cluster.driver().stream()
                .flatMap(driver -> driver.schemas().stream())
                .filter(schema -> isOne(schema.kind()))
                .sorted(Comparator.comparing(
                        schema -> COMMON.contains(schema.kind().id())
                                ? COMMON.indexOf(schema.kind().id())
                                : COMMON.size()))
                .toList();
    }

    static boolean isOne(EntityKind kind) {
        return kind == Equipment.QUEUE || kind.parts().contains(Part.CREDENTIALS);
    }

    /**
     * By its id, or the scheduler's word for it. Any of the common kinds can have notes.
     *
     * @throws Fault listing the cluster's kinds
     */
    static EntityKind named(String word, Cluster cluster) {
        List<Schema> schemas = schemasOf(cluster);
        List<String> ids = Stream.concat(
                        COMMON.stream(),
                        schemas.stream().map(schema -> schema.kind().id()))
                .distinct()
                .toList();
        return of(schemas.stream()
                .filter(schema -> schema.noun().equalsIgnoreCase(word))
                .map(schema -> schema.kind().id())
                .findFirst()
                .orElseGet(() -> Words.choose("kind", word, ids, id -> id)));
    }
}
