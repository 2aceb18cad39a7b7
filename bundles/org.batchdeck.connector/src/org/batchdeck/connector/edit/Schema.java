package org.batchdeck.connector.edit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/**
 * What one scheduler holds of one kind of entity. Its form and its command's options are made from this.
 *
 * @param noun the scheduler's own word, such as "partition"
 * @param settings a form has room for about nine in each section
 * @param fixed those of them that can be given only at creation
 * @param lacking why it has no such setting as other schedulers do, in a sentence each
 * @param refusals why a verb cannot be used at all
 */
public record Schema(
        EntityKind kind,
        String noun,
        List<Setting> settings,
        Set<Setting> fixed,
        Map<Setting, String> lacking,
        Map<EditAction.Verb, String> refusals) {
    public static Optional<Schema> of(Cluster cluster, String kind) {
        return cluster.driver().stream()
                .flatMap(driver -> driver.schemas().stream())
                .filter(schema -> schema.kind.id().equals(kind))
                .findFirst();
    }

    public Optional<Setting> setting(String id) {
        return settings.stream().filter(setting -> setting.id().equals(id)).findFirst();
    }

    /** "queue a", "3 queues", or "the scheduler" for a kind that has only one. */
    public String named(List<String> names) {
        return names.equals(List.of(kind.id())) ? "the " + noun : Words.named(noun, names);
    }
}
