package org.batchdeck.simulator.internal.site;

import java.util.List;

/**
 * How one user runs one program.
 *
 * @param index its place among the site's habits
 * @param pace their run times over the program's usual ones
 * @param cpuUse the share of its cores that a job keeps busy
 * @param memoryUse a job's peak, as a share of its memory
 */
public record Habit(
        int index, User user, Program program, List<String> names, double pace, double cpuUse, double memoryUse) {

    static Habit draw(int index, User user, Program program, Dice dice) {
        return new Habit(
                index,
                user,
                program,
                List.of(dice.pick(program.names()), dice.pick(program.names())),
                dice.factor(0.25),
                dice.chance(0.14) ? dice.between(0.04, 0.35) : dice.between(0.78, 0.99),
                dice.chance(0.25) ? dice.between(0.02, 0.15) : dice.between(0.35, 0.85));
    }
}
