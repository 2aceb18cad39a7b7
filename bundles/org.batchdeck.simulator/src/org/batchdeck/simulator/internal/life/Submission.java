package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Dice;
import org.batchdeck.simulator.internal.site.Feature;
import org.batchdeck.simulator.internal.site.Habit;
import org.batchdeck.simulator.internal.site.Program;
import org.batchdeck.simulator.internal.site.Program.Form;
import org.batchdeck.simulator.internal.site.Qos;
import org.batchdeck.simulator.internal.site.Site;
import org.jspecify.annotations.Nullable;

/**
 * What a user hands in at once: a job, an array or a chain. It follows from its first id, and from the seed and the habit, or else its request.
 *
 * @param seconds how long its jobs run, give or take
 * @param width how many of its jobs may be eligible or running at once
 */
public record Submission(
        long firstId,
        Habit habit,
        String name,
        String qos,
        int nodes,
        long seconds,
        long limit,
        int jobs,
        int width,
        Request request) {

    /** The round numbers that people ask for. */
    private static final int[] LIMIT_MINUTES = {
        10, 20, 30, 60, 120, 240, 360, 480, 720, 1080, 1440, 2160, 2880, 4320, 5760
    };

    private static final List<String> TEMPLATES =
            List.of("vasp", "cp2k", "gmx", "foam", "wrf", "g16", "jupyter", "train");

    private static final List<String> SUFFIXES = List.of("-", "-run", "-v", "-case", "-set");

    static Submission draw(long seed, Habit habit, long firstId) {
        Dice dice = Dice.of(seed, firstId, -1);
        Program program = habit.program();
        Qos qos = qos(habit, dice);
        long longest = Math.min(qos.limitSeconds(), program.queue().usualSeconds());
        long seconds = (long) Math.min(0.85 * longest, 60 * program.minutes() * habit.pace() * dice.factor(0.7));
        int nodes = Math.max(1, program.mostNodes() >> dice.whole(0, 2));
        int jobs = program.mostJobs() == 1 ? 1 : dice.whole(Math.max(2, program.mostJobs() / 8), program.mostJobs());
        int width = jobs;
        if (program.form() == Form.CHAIN) {
            width = 1;
        } else if (jobs >= 20 && dice.chance(0.7)) {
            width = jobs / 20 * 5;
        }
        String name = dice.pick(habit.names());
        if (program.queue() != DemoQueue.SHORT && dice.chance(0.6)) {
            name += SUFFIXES.get(habit.index() % SUFFIXES.size()) + dice.whole(1, 24);
        }
        long limit = Math.min(longest, roundUp(seconds * habit.user().padding()));
        return new Submission(firstId, habit, name, qos.word(), nodes, seconds, limit, jobs, width, Request.NONE);
    }

    public DemoQueue queue() {
        return habit.program().queue();
    }

    public boolean isArray() {
        return habit.program().form() == Form.ARRAY;
    }

    /** The site keeps a job template for each of its widely used codes, named by the code. */
    public @Nullable String template() {
        for (String code : TEMPLATES) {
            if (name.startsWith(code) && !request.isOrdered()) {
                return code;
            }
        }
        return null;
    }

    /** How long its job may wait and still meet its deadline; 0 when it has none, as most do. */
    long patience() {
        return jobs == 1 && firstId % 23 == 0 && queue() != DemoQueue.SHORT && !request.isOrdered()
                ? (2 + firstId % 3) * Schedule.DAY
                : 0;
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(habit.index());
        if (request.isOrdered()) {
            StoredSettings.write(out, request.settings());
        }
    }

    static Submission read(DataInput in, Site site, long firstId) throws IOException {
        int habit = in.readInt();
        return habit < 0
                ? Intake.of(site, StoredSettings.read(in, JobSetting.class), firstId)
                : draw(site.seed(), site.habit(habit), firstId);
    }

    JobSpec spec() {

        return new JobSpec(queue().index(), nodes, habit.program().perNode(), limit, seconds, 0);
    }

    private static long roundUp(double seconds) {
        for (int minutes : LIMIT_MINUTES) {
            if (60 * minutes >= seconds) {
                return 60L * minutes;
            }
        }
        return Long.MAX_VALUE;
    }

    /** The licensed feature that each of its jobs needs. */
    @Nullable
    Feature feature() {
        return request.isOrdered() ? null : Feature.neededBy(name);
    }

    private static Qos qos(Habit habit, Dice dice) {
        DemoQueue queue = habit.program().queue();
        if (queue == DemoQueue.LONG) {
            return Qos.LONG;
        }
        if (queue == DemoQueue.SHORT) {
            return habit.program().form() == Form.ROBOT ? Qos.NORMAL : Qos.DEBUG;
        }
        return dice.chance(0.3) ? habit.user().favourite() : Qos.NORMAL;
    }
}
