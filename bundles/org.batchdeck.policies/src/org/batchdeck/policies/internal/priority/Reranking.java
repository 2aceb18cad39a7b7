package org.batchdeck.policies.internal.priority;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.text.Words;

/**
 * A queue as it would stand after an edit.
 *
 * @param moves by their new ranks
 * @param unweighed the ids of edited settings that are no weight or cap of any job's terms
 * @param unknown the components for which the scheduler does not give a value that would now count
 */
public record Reranking(List<Move> moves, List<String> unweighed, List<String> unknown) {
    private static final int NAMED = 3;

    /** One job's new rank and priority. */
    public record Move(Waiter waiter, int rank, double total) {
        /** Negative when it falls. */
        public int gain() {
            return waiter.rank() - rank;
        }
    }

    public Table table() {
        Points points = Points.suiting(moves.stream().map(Move::waiter).toList());
        return Table.of(
                List.of(
                        Waiter.idField(Move::waiter),
                        Field.<Move>of("rank", "Rank", Unit.COUNT, Move::rank).notAdditive(),
                        Field.<Move>of("was", "Was", Unit.COUNT, move -> move.waiter.rank())
                                .notAdditive(),
                        Field.of("gain", "Gain", Unit.COUNT, Move::gain),
                        Waiter.ownerField(Credential.USER, "User", Move::waiter),
                        Field.of("priority", "Priority", Unit.DECIMAL, move -> points.of(move.total)),
                        Waiter.ownerField(Credential.ACCOUNT, "Account", Move::waiter),
                        Field.of(
                                "priority-was",
                                "Priority now",
                                Unit.DECIMAL,
                                move -> points.of(move.waiter.priority().total()))),
                moves);
    }

    /** How many move, whose jobs do most, and what this cannot show. */
    public List<String> sentences(UnaryOperator<String> labelOf) {
        long moved = moves.stream().filter(move -> move.gain() != 0).count();
        List<String> sentences = new ArrayList<>();
        sentences.add(
                moves.isEmpty()
                        ? "No job is waiting."
                        : moved == 0
                                ? "The order of the " + Words.count(moves.size(), "waiting job") + " stays."
                                : Unit.COUNT.format(moved, ZoneOffset.UTC) + " of "
                                        + Words.count(moves.size(), "waiting job") + " move.");
        Map<String, Double> gains = moves.stream()
                .filter(move -> move.waiter.owner(Credential.USER) != null)
                .collect(Collectors.groupingBy(
                        move -> String.valueOf(move.waiter.owner(Credential.USER)),
                        TreeMap::new,
                        Collectors.averagingInt(Move::gain)));
        furthest(gains, 1).ifPresent(users -> sentences.add("Up on average: " + users + "."));
        furthest(gains, -1).ifPresent(users -> sentences.add("Down: " + users + "."));
        if (!unknown.isEmpty()) {
            sentences.add("Left as it is, since the scheduler gives no value while a weight is 0: "
                    + Words.some(unknown) + ".");
        }
        if (!unweighed.isEmpty() && !moves.isEmpty()) {
            sentences.add("Not shown here: "
                    + Words.some(unweighed.stream().map(labelOf).toList()) + ".");
        }
        return sentences;
    }

    private static Optional<String> furthest(Map<String, Double> gains, int sign) {
        return gains.entrySet().stream()
                .filter(user -> Math.round(sign * user.getValue()) > 0)
                .sorted(Comparator.comparingDouble(user -> -sign * user.getValue()))
                .limit(NAMED)
                .map(user -> Words.oneLine(user.getKey()) + " by "
                        + Unit.COUNT.format(Math.round(sign * user.getValue()), ZoneOffset.UTC))
                .reduce((first, next) -> first + ", " + next);
    }
}
