package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.simulator.internal.demo.Visitor.START;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ActionLogTest {
    private static final Map<JobVerb, List<String>> ARGUMENTS = Map.of(
            JobVerb.SIGNAL,
            List.of("KILL", "STOP", "USR1"),
            JobVerb.SET_PRIORITY,
            List.of("-5", "99999"),
            JobVerb.SET_LIMIT,
            List.of("1", "3600", "172800"),
            JobVerb.SET_QOS,
            List.of("high", "low"),
            JobVerb.SET_QUEUE,
            List.of("short", "shared", "long", "gpu"),
            JobVerb.ADD_NODES,
            List.of("1", "2"),
            JobVerb.RELEASE_NODES,
            List.of("r02n09", "r05n20"),
            JobVerb.SET_COMMENT,
            List.of("", "a\nb"));

    @TempDir
    Path home;

    @Test
    void afterAnyOrdersEveryReplayAgreesAndCollectedHistoryStands() throws IOException {
        Random random = new Random(5);
        Visitor actor = new Visitor(home);
        Visitor watcher = new Visitor(home);
        List<Attempt> collected = new ArrayList<>();
        // This lands on checkpoints' own seconds, and twice on some seconds.
        Duration age = Duration.ZERO;
        for (int round = 0; round < 78; round++) {
            Instant since = START.plus(age);
            age = age.plusMinutes(30L * random.nextInt(4));
            watcher.after(age).history(since).stream()
                    .filter(attempt -> attempt.state().ended())
                    .forEach(collected::add);
            JobVerb verb = JobVerb.values()[round % JobVerb.values().length];
            List<String> arguments = ARGUMENTS.getOrDefault(verb, List.of(""));
            List<String> ids = watcher.jobs().stream()
                    .filter(job -> random.nextInt(3) == 0)
                    .map(Job::id)
                    .toList();

            actor.after(age).order(new JobAction(verb, ids, arguments.get(random.nextInt(arguments.size()))));

            if (round % 6 == 0) {
                actor.reserve("r" + round, "start=+1h duration=20h repeat=daily nodes=3 groups=chem over-jobs=yes");
                actor.submit("reservation=r" + round + " array=1-9 array-running=2 start=+5h after="
                        + actor.jobs().getLast().id());
            }
            assertThat(watcher.state()).isEqualTo(actor.state());
        }

        List<Object> state = actor.after(age.plusDays(2)).state();
        assertThat(new Visitor(home).after(age.plusDays(2)).state()).isEqualTo(state);
        try (Stream<Path> files = Files.list(home.resolve("demo"))) {
            assertThat(files.filter(Files::isRegularFile).toList())
                    .isNotEmpty()
                    .allMatch(file -> file.toFile().delete());
        }
        Visitor fromTheStart = new Visitor(home, START.plus(age.plusDays(2)));
        assertThat(fromTheStart.state()).isEqualTo(state);
        Set<Attempt> replayed = Set.copyOf(fromTheStart.history(START));
        assertThat(collected).hasSizeGreaterThan(1000).allMatch(replayed::contains);
    }

    @Test
    void aProcessThatIsAheadOfAnOrderGoesBackForItPastItsOwnCheckpoints() {
        Visitor ahead = new Visitor(home).after(Duration.ofHours(7));
        String id = ahead.jobs().getFirst().id();

        new Visitor(home).order(comment(id));

        assertThat(ahead.jobs().getFirst().extra()).containsEntry(Job.COMMENT, "seen");
    }

    @Test
    void noOrderIsDatedBeforeCollectedHistoryOrAnEarlierOrder() {
        Visitor visitor = new Visitor(home);
        JobAction action = comment(visitor.jobs().getFirst().id());
        new Visitor(home).after(Duration.ofSeconds(5)).history(START);

        assertThat(visitor.order(action)).contains("The clock has gone back", "09:30:05");
        assertThat(visitor.after(Duration.ofSeconds(9)).order(action)).isEmpty();
        assertThat(visitor.after(Duration.ofSeconds(8)).order(action)).contains("09:30:09");
        assertThat(visitor.jobs().getFirst().extra()).isEmpty();
    }

    @Test
    void ordersGivenAtOnceAreAllKept() {
        List<String> ids =
                new Visitor(home).jobs().stream().map(Job::id).limit(6).toList();
        CyclicBarrier together = new CyclicBarrier(ids.size());
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            ids.forEach(id -> threads.submit(() -> {
                together.await();
                return new Visitor(home).order(comment(id));
            }));
        }

        assertThat(new Visitor(home).jobs())
                .filteredOn(job -> !job.extra().isEmpty())
                .extracting(Job::id)
                .isEqualTo(ids);
    }

    @Test
    void aNewerDamagedOrMissingEntryIsNamedAndLeftAlone() throws IOException {
        Visitor visitor = new Visitor(home);
        visitor.order(comment("1"));
        visitor.order(comment("2"));
        Path entry = home.resolve("demo/actions/1.json");

        for (String content : List.of("{\"format\": 2}", "{\"format\": 1}", "{\"for")) {
            Files.writeString(entry, content);
            assertThatThrownBy(() -> new Visitor(home).order(comment("3")))
                    .isInstanceOf(Fault.class)
                    .hasMessageStartingWith(entry.toString());
            assertThat(entry).hasContent(content);
        }
        Files.delete(entry);
        assertThatThrownBy(() -> new Visitor(home).jobs()).hasMessageStartingWith(entry + " is missing");
    }

    private static JobAction comment(String id) {
        return new JobAction(JobVerb.SET_COMMENT, List.of(id), "seen");
    }
}
