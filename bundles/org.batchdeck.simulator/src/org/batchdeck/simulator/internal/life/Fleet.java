package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.Agenda.Event;
import org.batchdeck.simulator.internal.site.Dice;
import org.batchdeck.simulator.internal.site.Site;

/** Takes nodes out of service and back, for orders and incidents alike. */
final class Fleet {
    private static final int LONGEST_REASON = 1000;
    private static final long ARRIVAL_SECONDS = 120;

    private final Site site;
    private final Simulation simulation;
    private final Roster roster;
    private final Agenda agenda;
    private final BookingDesk desk;
    private final List<Condition> conditions = new ArrayList<>();

    Fleet(Site site, Simulation simulation, Roster roster, Agenda agenda, BookingDesk desk) {
        this.site = site;
        this.simulation = simulation;
        this.roster = roster;
        this.agenda = agenda;
        this.desk = desk;
        Dice dice = Dice.of(site.seed(), 0, -4);
        for (int node = 0; node < site.layout().hosts().size(); node++) {
            // Most were rebooted in the maintenance before the era.
            conditions.add(new Condition(simulation.now() - dice.hours(0.2, dice.chance(0.6) ? 3 : 2400)));
        }
        roster.afterVacating(this::vacated);
    }

    Condition of(int node) {
        return conditions.get(node);
    }

    void carryOut(NodeVerb verb, int node, String reason) {
        Rules.require(
                reason.length() <= LONGEST_REASON,
                "A reason has " + Words.count(LONGEST_REASON, "character") + " at most.");
        Condition it = of(node);
        String you = site.busiestUser().login();
        switch (verb) {
            case DRAIN -> withdraw(node, Mark.DRAIN, reason, you);
            case DOWN -> {
                withdraw(node, Mark.MARKED_DOWN, reason, you);
                roster.on(node).forEach(job -> roster.fail(job, true));
            }
            case RESUME -> {
                lift(node, Mark.DRAIN);
                lift(node, Mark.MARKED_DOWN);
            }
            case UNDRAIN -> lift(node, Mark.DRAIN);
            case REVIVE -> lift(node, Mark.MARKED_DOWN);
            case REBOOT -> {
                Rules.require(!it.marks.contains(Mark.POWERED_OFF), "It is powered off, or about to be.");
                it.marks.add(Mark.REBOOT);
            }
            case CANCEL_REBOOT -> {
                if (it.marks.remove(Mark.REBOOT) && !it.marks.contains(Mark.FUTURE)) {
                    agenda.drop(Event.BOOT, node);
                    it.dark = false;
                }
            }
            case POWER_OFF -> {
                Rules.require(!it.marks.contains(Mark.REBOOT), "It is to be rebooted.");
                Rules.require(!it.marks.contains(Mark.FUTURE), "It has yet to arrive.");
                agenda.drop(Event.BOOT, node);
                it.marks.add(Mark.POWERED_OFF);
            }
            case POWER_ON -> {
                if (it.marks.remove(Mark.POWERED_OFF) && it.dark) {
                    boot(node);
                }
            }
        }
        settle(node);
    }

    /** An incident, which the demo's operators mend after a while. False if the node is out already. */
    boolean strike(int node, Mark mark, String reason, String by, long seconds) {
        Condition it = of(node);
        if (!it.inService()) {
            return false;
        }
        withdraw(node, mark, reason, by);
        it.inRepair = mark;
        if (mark == Mark.MARKED_DOWN) {
            it.marks.add(Mark.NOT_RESPONDING);
        }
        agenda.add(simulation.now() + seconds, Event.REPAIR, node);
        return true;
    }

    /** Awaits the nodes that are new in the layout. */
    void expectNew() {
        for (int node = conditions.size(); node < site.layout().hosts().size(); node++) {
            Condition it = new Condition(0);
            it.dark = true;
            it.marks.add(Mark.FUTURE);
            conditions.add(it);
            settle(node);
            agenda.add(simulation.now() + ARRIVAL_SECONDS, Event.BOOT, node);
        }
    }

    void repair(int node) {
        if (of(node).inRepair instanceof Mark mark) {
            lift(node, mark);
            settle(node);
        }
    }

    void booted(int node) {
        Condition it = of(node);
        it.dark = false;
        it.booted = simulation.now();
        it.marks.removeAll(List.of(Mark.REBOOT, Mark.FUTURE, Mark.NOT_RESPONDING));
        settle(node);
    }

    void write(DataOutput out) throws IOException {
        for (Condition condition : conditions) {
            condition.write(out);
        }
    }

    void read(DataInput in) throws IOException {
        conditions.clear();
        while (conditions.size() < site.layout().hosts().size()) {
            Condition condition = new Condition(0);
            condition.read(in);
            conditions.add(condition);
        }
    }

    private void withdraw(int node, Mark mark, String reason, String by) {
        Condition it = of(node);
        takeOver(node, mark);
        it.marks.add(mark);
        it.reason = reason.isEmpty() ? it.reason : reason;
        it.withdrawnBy = by;
        it.withdrawn = simulation.now();
        settle(node);
    }

    private void lift(int node, Mark mark) {
        Condition it = of(node);
        takeOver(node, mark);
        it.marks.remove(mark);
        if (mark == Mark.MARKED_DOWN && it.marks.remove(Mark.NOT_RESPONDING)) {
            it.booted = simulation.now();
        }
        if (!it.isWithdrawn()) {
            it.reason = "";
        }
    }

    /** Whoever touches a mark is the one to lift it. */
    private void takeOver(int node, Mark mark) {
        if (of(node).inRepair == mark) {
            of(node).inRepair = null;
            agenda.drop(Event.REPAIR, node);
        }
    }

    private void vacated(int[] nodes) {
        for (int node : nodes) {
            of(node).lastBusy = simulation.now();
            if (!of(node).inService()) {
                settle(node);
            }
        }
    }

    /** Does what waits for the node to be idle, and tells the scheduler. */
    private void settle(int node) {
        Condition it = of(node);
        boolean reboots = it.marks.contains(Mark.REBOOT);
        if (!it.dark
                && (reboots || it.marks.contains(Mark.POWERED_OFF))
                && roster.on(node).isEmpty()) {
            it.dark = true;
            if (reboots) {
                boot(node);
            }
        }
        if (it.inService() != simulation.inService(node)) {
            simulation.setInService(node, it.inService());
            if (!it.inService()) {
                desk.replace(node);
            }
        }
    }

    private void boot(int node) {
        agenda.add(
                simulation.now() + Dice.of(site.seed(), simulation.now(), node).whole(3, 8), Event.BOOT, node);
    }
}
