package org.batchdeck.connector.usage;

import java.util.List;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.source.Source;
import org.batchdeck.connector.source.SourceKind;
import org.batchdeck.connector.transport.Transport;

/**
 * A kind of {@link Source} that gives samples, and adds nothing to a snapshot. It is registered as a {@link SourceKind}.
 * Its {@link #read} gives the samples of nodes, as they are now: each collection records them, and the form tries a
 * source with it.
 */
public interface SampleSourceKind extends SourceKind<Sample> {
    /** No snapshot has it. */
    Part<List<Sample>> SAMPLES = new Part<>("samples");

    @Override
    default Part<List<Sample>> part() {
        return SAMPLES;
    }

    /**
     * The latest samples of running jobs, in a fixed number of requests. They are rates already, and have the source's own
     * time: one that is no later than the last kept of its job, node and origin is passed over. Where there are only samples of a
     * job's nodes, the whole job's are added up from those of equal time. A sample comes to stand for the time since the one before.
     *
     * @param jobs each has a start
     * @throws Fault when there is no answer
     */
    List<JobSample> jobs(Source source, Transport machine, List<Job> jobs);
}
