package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.transport.Call;
import org.jspecify.annotations.Nullable;

/** Asks for every user's records in this cluster. */
record Sacct(
        Commands commands,
        boolean privileged,
        String cluster,
        List<RecordField> fields,
        @Nullable Duration longestQuery) {
    /** Before Slurm was written. Its commands refuse a time of fewer digits. */
    static final Instant DAWN = Instant.ofEpochSecond(1_000_000_000);

    /** By these states sacct selects on the end time. Its usual selection misses jobs that were never eligible. */
    private static final String ENDED = "--state=BF,CA,CD,DL,F,NF,OOM,PR,RQ,RS,TO";

    /** @throws Fault unless every job can be seen */
    static Sacct open(Commands commands) {
        Controller.ping(commands);
        Config config = Config.read(commands);
        if (!config.accounting()) {
            throw Fault.failed("Slurm keeps no history of jobs here; run slurmdbd and set"
                    + " AccountingStorageType=accounting_storage/slurmdbd.");
        }
        Database database = Database.read(commands);
        boolean privileged = false;
        if (database.hidden().contains("jobs")) {
            Caller caller = Caller.read(commands, config);
            privileged = !caller.operator();
            if (privileged && !Caller.read(commands.privileged(), config).operator()) {
                throw Fault.failed(
                        "Slurm's accounting hides other users' jobs from " + caller.name()
                                + " (PrivateData=jobs); give that user AdminLevel=Operator, or the connection a privilege prefix.");
            }
        }
        boolean requests = commands.text("sacct", "--helpformat").contains(RecordField.REQUESTED_QOS.title());
        return new Sacct(
                commands,
                privileged,
                config.cluster(),
                Stream.of(RecordField.values())
                        .filter(field -> requests || field != RecordField.REQUESTED_QOS)
                        .toList(),
                database.longestQuery());
    }

    /**
     * Gives the attempts that ended between two moments, both included.
     *
     * @return the number of rows, with those of steps
     */
    long ended(Instant from, Instant to, Consumer<Attempt> sink) {
        return read(sink, ENDED, "--starttime=" + Facts.spelled(from), "--endtime=" + Facts.spelled(to));
    }

    /** Gives these jobs' attempts that have ended, whenever that was. */
    void ended(Collection<String> ids, Consumer<Attempt> sink) {
        read(sink, "--jobs=" + String.join(",", ids));
    }

    /** The rows of jobs that accounting takes to be running, to be read once it is known how far it has got. */
    List<Listing<RecordField>> open(Instant now) {
        List<Listing<RecordField>> rows = new ArrayList<>();
        list(
                row -> rows.add(row.copy()),
                "--allocations",
                "--state=R,S",
                "--starttime=" + Facts.spelled(now),
                "--endtime=" + Facts.spelled(now.plusSeconds(1)));
        return rows;
    }

    /** When the oldest event of the cluster was. Events may have been purged, or be private. */
    Optional<Instant> firstEvent() {
        return commands.ask(
                        privileged,
                        "sacctmgr",
                        "--noheader",
                        "--parsable2",
                        "show",
                        "event",
                        "event=cluster",
                        "cluster=" + cluster,
                        "start=" + Facts.spelled(DAWN),
                        "format=Start")
                .out()
                .lines()
                .flatMap(line -> Stream.ofNullable(Facts.time(line)))
                .min(Comparator.naturalOrder());
    }

    private long read(Consumer<Attempt> sink, String... selection) {
        // The output is parsed on another thread, and the sink belongs to this one.
        List<Attempt> attempts = new ArrayList<>();
        RecordReader reader = new RecordReader(fields, attempts::add);
        long count = list(reader::add, selection);
        reader.finish();
        attempts.forEach(sink);
        return count;
    }

    private long list(Consumer<Listing<RecordField>> rows, String... selection) {
        Listing<RecordField> listing = new Listing<>(fields);
        List<String> arguments = new ArrayList<>(List.of(
                "sacct",
                "--local",
                "--allusers",
                "--duplicates",
                "--noheader",
                "--noconvert",
                "--parsable",
                "--delimiter=" + listing.mark()));
        arguments.addAll(List.of(selection));
        arguments.add(fields.stream().map(RecordField::title).collect(Collectors.joining(",", "--format=", "")));
        Call usual = Commands.call(Commands.LONG, arguments);
        Map<String, String> environment = new HashMap<>(usual.environment());
        // Otherwise the ids of an array that was cancelled in the queue are cut short.
        environment.put("SLURM_BITSTR_LEN", "0");
        return commands.transport()
                .read(
                        new Call(arguments, environment, usual.cleared(), usual.limit(), privileged),
                        output -> listing.read(output, rows));
    }
}
