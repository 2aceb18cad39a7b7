package org.batchdeck.connector.change;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One change in the audit log.
 *
 * @param id null in a file of format 1
 * @param time epoch milliseconds
 * @param items by their verdict's word
 * @param undoes the id of the change that this one takes back
 * @param amendments null in a file from before they were kept
 */
record AuditEntry(
        @Nullable String id,
        long time,
        String cluster,
        String person,
        String change,
        List<String> commands,
        String outcome,
        Map<String, List<String>> items,
        @Nullable Reversal undo,
        @Nullable String undoes,
        @Nullable List<Amendment> amendments) {

    List<String> allItems() {
        return items.values().stream().flatMap(List::stream).toList();
    }

    /** The ids of those that a later one has wholly taken back. */
    static Set<String> undoneAmong(List<AuditEntry> entries) {
        return entries.stream()
                .filter(entry -> Stream.of(Result.Verdict.values())
                        .allMatch(verdict -> verdict.succeeded() || !entry.items.containsKey(verdict.word())))
                .flatMap(entry -> Stream.ofNullable(entry.undoes))
                .collect(Collectors.toSet());
    }

    /** Whether it can be taken back, as a word. */
    String undoWord(Set<String> undone) {
        return undo == null ? "none" : undone.contains(id) ? "undone" : AuditLog.POSSIBLE;
    }

    /** The word of an item's verdict. */
    String resultOf(String item) {
        return items.entrySet().stream()
                .filter(verdict -> verdict.getValue().contains(item))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(outcome);
    }
}
