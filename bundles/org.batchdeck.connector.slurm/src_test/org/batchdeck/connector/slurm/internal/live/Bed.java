package org.batchdeck.connector.slurm.internal.live;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.transport.Transport;

/** The real Slurm of releng/testbeds, as one user sees it. */
record Bed(String user) implements Transport {
    static final Bed ROOT = new Bed("");
    static final Bed ALICE = new Bed("alice");
    static final Bed BOB = new Bed("bob");

    /** With variables that would filter every answer, if the driver let them through. */
    @Override
    public <T> T read(Call call, Parser<T> parser) {
        Map<String, String> environment = new HashMap<>(Map.of("SQUEUE_USERS", "carol", "SINFO_PARTITION", "debug"));
        environment.keySet().removeIf(name -> call.cleared().stream().anyMatch(name::startsWith));
        environment.putAll(call.environment());
        environment.put("BED_USER", user);
        return new LocalTransport(folder().resolve("bin"))
                .read(new Call(call.arguments(), environment, call.cleared(), call.limit()), parser);
    }

    Snapshot read(Part<?>... parts) {
        return new SlurmDriver().open(new Profile("bed", "slurm", null), this).read(Set.of(parts));
    }

    Job job(String id) {
        return read(Part.JOBS).get(Part.JOBS).stream()
                .filter(job -> job.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    String run(String... arguments) {
        return text(new Call(
                        List.of(arguments), Map.of("TZ", "UTC"), List.of("SQUEUE_", "SINFO_"), Duration.ofMinutes(2)))
                .strip();
    }

    /** A job that sleeps, unless the options give it another command. */
    String submit(String... options) {
        List<String> arguments =
                new ArrayList<>(List.of("sbatch", "--parsable", "--chdir=" + folder().resolve("work")));
        arguments.addAll(List.of(options));
        if (arguments.stream().noneMatch(option -> option.startsWith("--wrap"))) {
            arguments.add("--wrap=exec sleep 600");
        }
        return run(arguments.toArray(String[]::new));
    }

    static void await(String what, BooleanSupplier condition) {
        Instant limit = Instant.now().plusSeconds(90);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(limit)) {
                throw new AssertionError("Gave up waiting for " + what);
            }
            LockSupport.parkNanos(100_000_000);
        }
    }

    static void awaitRunning(String... ids) {
        await(
                "jobs to run",
                () -> ROOT.run("squeue", "-ahr", "-tR", "-o%i").lines().toList().containsAll(List.of(ids)));
    }

    static void empty() {
        await("an empty queue", () -> {
            List<String> users =
                    ROOT.run("squeue", "-ah", "-o%u").lines().distinct().toList();
            users.forEach(user -> ROOT.run("scancel", "--quiet", "--user=" + user));
            return users.isEmpty();
        });
    }

    static Path folder() {
        return Path.of(System.getenv("BATCHDECK_SLURM_BED"));
    }
}
