package org.batchdeck.connector.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One look at a cluster.
 *
 * @param lasts how long it stands for, unless another follows sooner; beyond that there is a gap
 * @param states for each part that was read, by its name: all of its things, by key, each as text that changes only
 *     when the thing does
 */
public record Observation(
        Instant time, Duration lasts, List<Sample> samples, Map<String, Map<String, String>> states) {}
