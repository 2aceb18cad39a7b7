package org.batchdeck.resources.internal.maintenance;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.resources.internal.node.NodeRow;
import org.jspecify.annotations.Nullable;

/** How far a window has come, as one picture of the cluster shows it. */
public record Progress(
        Window window, List<Member> members, List<Job> jobs, List<Reservation> reservations, Instant now) {
    static final Set<Part<?>> PARTS = Set.of(Part.NODES, Part.JOBS, Part.RESERVATIONS);

    /** The {@link Notes} that say, by node and window, when a reboot was asked for and what the boot time was then. */
    static final String REBOOTS = "maintenance-reboot";

    /** With no boot time to go by, a node that answers this long after the command is taken to be back. */
    private static final Duration UNSEEN_REBOOT = Duration.ofMinutes(10);

    /** Where a node of the window stands. */
    public enum Stage implements Status {
        IN_SERVICE(Tone.NEUTRAL),
        /** Someone else has drained it, or it is down. The window leaves it alone. */
        OUT_ALREADY(Tone.WARNING),
        FINISHING_JOBS(Tone.ACTIVE),
        DRAINED(Tone.WAITING),
        REBOOTING(Tone.ACTIVE),
        REBOOTED(Tone.GOOD);

        private final Tone tone;

        Stage(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    record Member(NodeRow row, Stage stage) {
        String name() {
            return row.node().name();
        }
    }

    static Progress of(Window window, Snapshot snapshot, Notes nodeNotes, Notes reboots) {
        Instant now = snapshot.reading(Part.NODES).orElseThrow().time();
        Set<String> hosts = new HashSet<>(window.hosts());
        List<Job> started = Job.startedOn(hosts, snapshot.get(Part.JOBS));
        Set<String> busy = started.stream()
                .flatMap(job -> HostList.expand(Objects.toString(job.hosts(), "")).stream())
                .collect(Collectors.toSet());
        List<Member> members = snapshot.get(Part.NODES).stream()
                .filter(node -> hosts.contains(node.name()))
                .map(node -> NodeRow.of(node, nodeNotes.of(node.name()), now))
                .map(row -> new Member(
                        row,
                        stageOf(
                                window,
                                row,
                                busy.contains(row.node().name()),
                                reboots.of(row.node().name()).get(window.name()))))
                .toList();
        List<Job> affected = Stream.concat(
                        started.stream().filter(job -> outlasts(job, window.start())),
                        snapshot.get(Part.JOBS).stream().filter(job -> needs(job, hosts)))
                .toList();
        return new Progress(
                window,
                members,
                affected,
                snapshot.get(Part.RESERVATIONS).stream()
                        .filter(one -> one.name().equals(window.name()) && one.state() != ReservationState.ENDED)
                        .toList(),
                now);
    }

    /** The note that a reboot of this node is asked for now. */
    String rebootNote(Member member) {
        return now.getEpochSecond() + " " + bootOf(member.row().node());
    }

    List<Member> in(Stage... stages) {
        return members.stream()
                .filter(member -> List.of(stages).contains(member.stage()))
                .toList();
    }

    /** The drained nodes for which there is room among those that reboot at once. */
    List<Member> nextBatch() {
        return in(Stage.DRAINED).stream()
                .limit(Math.max(0, window.batch() - in(Stage.REBOOTING).size()))
                .toList();
    }

    /** Those that it has drained, and that nobody has given another reason since. */
    List<Member> own() {
        return members.stream().filter(member -> isOwn(window, member.row())).toList();
    }

    List<String> users() {
        return jobs.stream()
                .flatMap(job -> Stream.ofNullable(job.credentials().user()))
                .distinct()
                .sorted()
                .toList();
    }

    /** What the operator would do now. */
    String next() {
        if (!in(Stage.IN_SERVICE).isEmpty()) {
            return now.isBefore(window.start()) ? "Send the notice; drain at the start" : "Drain";
        }
        if (!nextBatch().isEmpty()) {
            return in(Stage.REBOOTING, Stage.REBOOTED).isEmpty()
                    ? "Do the work; reboot or finish"
                    : "Reboot the next batch";
        }
        return !in(Stage.REBOOTING).isEmpty()
                ? "Wait for the reboots"
                : !in(Stage.FINISHING_JOBS).isEmpty() ? "Wait for the jobs" : "Finish";
    }

    private static Stage stageOf(Window window, NodeRow row, boolean busy, @Nullable String reboot) {
        Node node = row.node();
        if (reboot != null) {
            String[] asked = reboot.split(" ");
            boolean booted = asked[1].equals("?") || bootOf(node).equals("?")
                    ? row.seen()
                            .isAfter(Instant.ofEpochSecond(Long.parseLong(asked[0]))
                                    .plus(UNSEEN_REBOOT))
                    // A boot time is worked out from the uptime, and wavers by a second.
                    : Long.parseLong(bootOf(node)) > Long.parseLong(asked[1]) + 2;
            return booted
                            && !node.is(NodeDetails.Mark.REBOOT)
                            && node.state() != NodeState.DOWN
                            && !node.is(NodeDetails.Mark.NOT_RESPONDING)
                    ? Stage.REBOOTED
                    : Stage.REBOOTING;
        }
        if (node.state() == NodeState.DOWN || (!isOwn(window, row) && !NodeVerb.RESUME.holdsFor(node))) {
            return Stage.OUT_ALREADY;
        }
        return !isOwn(window, row) ? Stage.IN_SERVICE : busy ? Stage.FINISHING_JOBS : Stage.DRAINED;
    }

    private static boolean isOwn(Window window, NodeRow row) {
        return NodeVerb.DRAIN.holdsFor(row.node()) && window.gave(row.reason());
    }

    private static String bootOf(Node node) {
        return node.details().times().booted() instanceof Instant booted ? Long.toString(booted.getEpochSecond()) : "?";
    }

    private static boolean outlasts(Job job, Instant moment) {
        return job.latestEnd().map(moment::isBefore).orElse(true);
    }

    private static boolean needs(Job job, Set<String> hosts) {
        return job.state() == JobState.PENDING
                && job.details().asked().requiredHosts() instanceof String required
                && !Collections.disjoint(HostList.expand(required), hosts);
    }
}
