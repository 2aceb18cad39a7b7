package org.batchdeck.policies.internal.priority;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Words;

/**
 * What the priority of one job is made of, or the mean of several.
 *
 * @param portions largest first, whatever their signs
 */
public record Breakdown(String subject, List<Portion> portions) {
    /** @param fraction of the sum of all points without their signs */
    public record Portion(String label, double points, double fraction) {}

    /** @param fine by subcomponent */
    public static Breakdown of(List<Waiter> jobs, boolean fine) {
        double whole = jobs.stream().mapToDouble(Waiter::magnitude).sum();
        List<Portion> portions = new ArrayList<>();
        for (Ingredient part : Ingredient.of(jobs, fine)) {
            double sum = jobs.stream().mapToDouble(part::pointsOf).sum();
            if (sum != 0) {
                portions.add(new Portion(part.label(), sum / jobs.size(), sum / whole));
            }
        }
        portions.sort(Comparator.comparingDouble(portion -> -Math.abs(portion.points)));
        return new Breakdown(
                jobs.size() == 1 ? "job " + jobs.getFirst().id() : "the mean of " + Words.count(jobs.size(), "job"),
                portions);
    }

    public Table table() {
        return Table.of(
                List.of(
                        Field.of("part", "Part", Unit.TEXT, Portion::label),
                        Field.of("points", "Points", Unit.NUMBER, Portion::points),
                        Field.of("fraction", "Of all", Unit.RATIO, Portion::fraction)),
                portions);
    }
}
