package org.batchdeck.statistics.internal.chart;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.ValueForm;

/** Keeps credentials that are marked "Keep no statistics" out of charts and rankings by name. */
public record Discretion(Documents documents, List<Cluster> clusters) {
    private static final Set<Dimension> CREDENTIALS =
            Set.of(Dimension.USER, Dimension.GROUP, Dimension.ACCOUNT, Dimension.QUEUE, Dimension.QOS);

    /** The same question, in whose answer those count together as {@link Palette#OTHERS}. */
    public Question over(Question question) {
        Map<Dimension, List<String>> unnamed = new HashMap<>();
        question.by().forEach(dimension -> unnamed.put(dimension, unnamed(dimension)));
        unnamed.values().removeIf(List::isEmpty);
        return new Question(
                question.metrics(),
                question.by(),
                question.every(),
                question.period(),
                question.zone(),
                question.among(),
                unnamed);
    }

    /** Those that are marked on any of the clusters. */
    List<String> unnamed(Dimension dimension) {
        return !CREDENTIALS.contains(dimension)
                ? List.of()
                : clusters.stream()
                        .flatMap(
                                cluster -> Notes.document(
                                        documents, cluster, dimension.column().id())
                                        .read()
                                        .byName()
                                        .entrySet()
                                        .stream())
                        .filter(entry ->
                                ValueForm.YES.equals(entry.getValue().get(CredentialSetting.NO_STATISTICS.id())))
                        .map(Map.Entry::getKey)
                        .distinct()
                        .sorted()
                        .toList();
    }
}
