package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.model.Control;
import org.batchdeck.simulator.Simulation;

/** The scheduler's primary and backup controllers. One that is stopped starts again by itself, since nobody else could start it. */
public final class Controllers {
    public static final List<String> HOSTS = List.of("head1", "head2");
    public static final long RESTART_SECONDS = 30;

    private final Simulation simulation;
    private final Agenda agenda;
    private final boolean[] stopped = new boolean[HOSTS.size()];
    private int inCharge;
    private boolean paused;
    private long reconfigured = Simulation.NEVER;
    private long rotated = Simulation.NEVER;

    Controllers(Simulation simulation, Agenda agenda) {
        this.simulation = simulation;
        this.agenda = agenda;
    }

    public List<Control.Controller> all() {
        return IntStream.range(0, stopped.length)
                .mapToObj(one -> new Control.Controller(HOSTS.get(one), !stopped[one], one == inCharge && isUp()))
                .toList();
    }
    /** The one that is in charge, or will be once it is up. */
    public String host() {
        return HOSTS.get(inCharge);
    }

    public boolean isUp() {
        return !stopped[inCharge];
    }

    public boolean isPaused() {
        return paused;
    }
    /** {@link Simulation#NEVER} until it is ordered, as is {@link #rotated}. */
    public long reconfigured() {
        return reconfigured;
    }

    public long rotated() {
        return rotated;
    }

    boolean startsJobs() {
        return !paused && isUp();
    }

    void carryOut(SchedulerAction.Verb verb, String host) {
        switch (verb) {
            case PAUSE, RESUME -> paused = verb == SchedulerAction.Verb.PAUSE;
            case RECONFIGURE -> reconfigured = simulation.now();
            case ROTATE_LOG -> rotated = simulation.now();
            case SHUT_DOWN -> stop();
            case TAKE_OVER -> {
                int next = HOSTS.indexOf(Rules.exactly("controller", host, HOSTS, name -> name));
                Rules.require(!stopped[next], "The controller on " + host + " is not up.");
                Rules.require(next != inCharge, "The controller on " + host + " is in charge already.");
                if (isUp()) {
                    stop();
                }
                inCharge = next;
            }
        }
        simulation.rezone();
    }

    void restart(int controller) {
        stopped[controller] = false;
        simulation.rezone();
    }

    void write(DataOutput out) throws IOException {
        for (boolean one : stopped) {
            out.writeBoolean(one);
        }
        out.writeInt(inCharge);
        out.writeBoolean(paused);
        out.writeLong(reconfigured);
        out.writeLong(rotated);
    }

    void read(DataInput in) throws IOException {
        for (int one = 0; one < stopped.length; one++) {
            stopped[one] = in.readBoolean();
        }
        inCharge = in.readInt();
        paused = in.readBoolean();
        reconfigured = in.readLong();
        rotated = in.readLong();
    }

    private void stop() {
        stopped[inCharge] = true;
        agenda.add(simulation.now() + RESTART_SECONDS, Agenda.Event.RESTART, inCharge);
    }
}
