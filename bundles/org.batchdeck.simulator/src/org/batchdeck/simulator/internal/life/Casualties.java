package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.internal.site.Site;

/** The jobs that a node's failure has lately ended for good, which can still be put back into the queue. */
final class Casualties {
    private static final long REMEMBERED_DAYS = 7;

    private final Map<String, Casualty> byId = new LinkedHashMap<>();

    /** What its next attempt needs. */
    record Casualty(
            long ended, Submission submission, int index, int restarts, JobSpec spec, String qos, String comment) {}

    void add(DemoJob job) {
        long now = job.run().end();
        byId.values().removeIf(one -> isForgotten(one, now));
        JobSpec spec = job.run().spec().withNodes(job.submission().nodes());

        byId.put(
                job.id(),
                new Casualty(now, job.submission(), job.index(), job.restarts(), spec, job.qos(), job.comment()));
    }

    /** @throws Fault when the job cannot run again */
    Casualty take(String id, Site site, long now) {
        Casualty casualty = byId.get(id);
        if (casualty == null || isForgotten(casualty, now)) {
            throw Fault.failed("The demo remembers only the jobs that a node's failure ended in the last "
                    + REMEMBERED_DAYS + " days.");
        }
        Rules.require(casualty.submission().request().isRestartable(), "It was submitted as not restartable.");
        Rules.requireAccepting(
                site,
                Rules.queue(site, site.layout().queue(casualty.spec().queue()).word()));
        byId.remove(id);
        return casualty;
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(byId.size());
        for (Map.Entry<String, Casualty> entry : byId.entrySet()) {
            Casualty one = entry.getValue();
            out.writeUTF(entry.getKey());
            out.writeLong(one.ended());
            out.writeLong(one.submission().firstId());
            one.submission().write(out);
            out.writeInt(one.index());
            out.writeInt(one.restarts());
            one.spec().write(out);
            out.writeUTF(one.qos());
            out.writeUTF(one.comment());
        }
    }

    void read(DataInput in, Site site) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            byId.put(
                    in.readUTF(),
                    new Casualty(
                            in.readLong(),
                            Submission.read(in, site, in.readLong()),
                            in.readInt(),
                            in.readInt(),
                            JobSpec.read(in),
                            in.readUTF(),
                            in.readUTF()));
        }
    }

    private static boolean isForgotten(Casualty casualty, long now) {
        return now - casualty.ended() > REMEMBERED_DAYS * Schedule.DAY;
    }
}
