package org.batchdeck.connector.slurm.internal.live;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;

/** Answers like a new release's accounting, with years of jobs and whatever trouble a test gives it. */
final class ScriptedAccounting implements Transport {
    static final long NOW = 1_800_000_000;

    /** @param end 0 while it runs */
    record Entry(int id, long start, long end) {}

    final List<Entry> entries = new ArrayList<>();
    final List<Long> spans = new ArrayList<>();
    final Session session =
            new SlurmSession(new Commands(this), () -> Instant.ofEpochSecond(ScriptedAccounting.this.ours));
    long ours = NOW;
    long theirs = NOW;
    int backlog;
    int mostRows;
    String settings = "";
    Runnable afterRunningWereListed = () -> {};
    /** Whom the privilege prefix makes the caller. */
    int privilegedUser = 1000;

    @Override
    public <T> T read(Call call, Parser<T> parser) {
        List<String> words = call.arguments();
        int user = call.privileged() ? privilegedUser : 1000;
        String output = switch (call.program()) {
            case "scontrol" ->
                "Slurmctld(primary) at one is UP\nSLURM_VERSION = 25.05.1\nAccountingStorageType = accounting_storage/slurmdbd\n";
            case "sacctmgr" -> words.contains("config") ? "SlurmDBD configuration:\n" + settings : "";
            case "sdiag" -> "sdiag output at some time (" + theirs + ")\nDBD Agent queue size: " + backlog + "\n";
            case "squeue" -> "users = " + user + "\n";
            case "sacct" ->
                words.contains("--helpformat")
                        ? "QOS QOSREQ"
                        : settings.contains("jobs") && user != 0 ? "" : rows(words);
            default -> "";
        };
        try {
            return parser.parse(new StringReader(output));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String rows(List<String> words) {
        List<Entry> chosen = entries.stream().filter(selection(words)).toList();
        mostRows = Math.max(mostRows, chosen.size());
        String mark = option(words, "--delimiter=");
        String[] fields = option(words, "--format=").split(",");
        StringBuilder rows = new StringBuilder();
        for (Entry entry : chosen) {
            for (String field : fields) {
                rows.append(
                                switch (field) {
                                    case "JobID", "JobIDRaw" -> entry.id;
                                    case "State" -> entry.end == 0 ? "RUNNING" : "COMPLETED";
                                    case "Start" -> entry.start;
                                    case "End" -> entry.end == 0 ? "Unknown" : entry.end;
                                    case "ElapsedRaw" -> (entry.end == 0 ? theirs : entry.end) - entry.start;
                                    case "QOS" -> "low";
                                    case "QOSREQ" -> entry.id % 2 == 0 ? "high,low" : "high";
                                    default -> "";
                                })
                        .append(mark);
            }
            rows.append('\n');
        }
        if (words.contains("--state=R,S")) {
            afterRunningWereListed.run();
        }
        return rows.toString();
    }

    private Predicate<Entry> selection(List<String> words) {
        if (words.contains("--state=R,S")) {
            return entry -> entry.end == 0;
        }
        if (!option(words, "--jobs=").isEmpty()) {
            return entry -> List.of(option(words, "--jobs=").split(",")).contains("" + entry.id);
        }
        long from = Long.parseLong(option(words, "--starttime=uts"));
        long to = Long.parseLong(option(words, "--endtime=uts"));
        spans.add(to - from);
        return entry -> entry.end >= from && entry.end <= to;
    }

    private static String option(List<String> words, String name) {
        return words.stream()
                .filter(word -> word.startsWith(name))
                .map(word -> word.substring(name.length()))
                .findFirst()
                .orElse("");
    }
}
