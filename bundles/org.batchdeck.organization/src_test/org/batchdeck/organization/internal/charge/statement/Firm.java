package org.batchdeck.organization.internal.charge.statement;

import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.organization.internal.charge.Charges;
import org.batchdeck.organization.internal.charge.Line;
import org.batchdeck.organization.internal.charge.RateSetting;
import org.batchdeck.organization.internal.charge.RuleSetting;
import org.batchdeck.organization.internal.charge.TariffEdits;
import org.batchdeck.organization.internal.charge.Transfers;

/** A cluster with imported history only, whose store cuts each job by hand. */
final class Firm {
    static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
    final List<Job> jobs = new ArrayList<>();
    /** The start of each query of usage. */
    final List<Instant> priced = new ArrayList<>();

    final List<Transfers> transfers = new ArrayList<>();
    final Cluster cluster = new Cluster(new Profile("alpha", null, null), null, new LocalTransport(null));
    final Documents documents;
    final Charges charges;
    private final History history;
    Coverage coverage = new Coverage(1, at("01-01T00:00"), at("12-31T00:00"), null);

    /** @param hosts empty when unknown */
    record Job(
            String account,
            String queue,
            String qos,
            String asked,
            JobState state,
            List<String> hosts,
            Instant start,
            Instant end,
            int cores,
            Integer gpus) {}

    Firm(Path home) {
        documents = new Documents(new Home(home));
        Store store = (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(),
                new Class<?>[] {Store.class},
                (self, method, arguments) -> switch (method.getName()) {
                    case "usage" -> usage((Usage.Query) arguments[1]);
                    case "stamp" ->
                        jobs.stream()
                                .filter(job -> new Period(job.start, job.end).meets((Period) arguments[1]))
                                .toList()
                                .toString();
                    case "coverage" -> coverage;
                    case "undated" -> 0L;
                    case "answer" ->
                        org.batchdeck.connector.dataset.Table.of(
                                List.of(org.batchdeck.connector.dataset.Field.of(
                                        "account", "Account", Unit.TEXT, Job::account)),
                                jobs);
                    default -> throw new UnsupportedOperationException(method.getName());
                });
        history = new History(store);
        charges = new Charges(store, history, documents);
        edits().currency("eur", ZONE.getId()).keep();
    }

    /** Such as {@code 03-10T08:00}, in 2025. */
    static Instant at(String time) {
        return LocalDateTime.parse("2025-" + time).atZone(ZONE).toInstant();
    }

    void ran(String account, String start, String end, int cores) {
        jobs.add(new Job(
                account, "batch", "normal", "normal", JobState.COMPLETED, List.of("n1"), at(start), at(end), cores, 0));
    }

    TariffEdits edits() {
        return TariffEdits.of(documents, cluster);
    }

    /** From words such as {@code from=2025-01-01 core-hour=2}. */
    static <K extends Enum<K>> Map<K, String> typed(Class<K> type, String words) {
        return Stream.of(words.split(" "))
                .map(word -> word.split("=", 2))
                .collect(Collectors.toMap(pair -> Words.choose("setting", pair[0], type), pair -> pair[1]));
    }

    void rate(String words) {
        edits().set(typed(RateSetting.class, words)).keep();
    }

    void rules(String words) {
        edits().rules(typed(RuleSetting.class, words)).keep();
    }

    void type(String host, String type) {
        NoteAction.of(documents, cluster, "node", Map.of(host, Map.of("type", type)))
                .keep();
    }

    /** As a new process would have it. */
    Statements statements() {
        return new Statements(charges, history, documents, transfers);
    }

    Statements.Found find(String month) {
        return statements().find(Request.of(cluster, ZONE), "2025-" + month, "");
    }

    List<Line> lines(String month) {
        return find(month).statements().stream()
                .flatMap(one -> one.lines().stream())
                .toList();
    }

    List<String> words(String month) {
        return lines(month).stream()
                .map(line -> Stream.of(
                                Words.id(line.kind().name()),
                                line.account(),
                                line.resource(),
                                line.quantity() == null
                                        ? "?"
                                        : line.quantity().stripTrailingZeros().toPlainString(),
                                line.price(),
                                line.amount())
                        .map(String::valueOf)
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    KeptAction closing(String month, String reason) {
        return statements().closing(cluster, "2025-" + month, reason);
    }

    private List<Usage> usage(Usage.Query query) {
        priced.add(query.edges().getFirst());
        List<Usage> sums = new ArrayList<>();
        for (Job job : jobs) {
            for (int slice = 0; slice < query.edges().size() - 1; slice++) {
                long seconds = new Period(job.start, job.end)
                        .overlap(new Period(
                                query.edges().get(slice), query.edges().get(slice + 1)))
                        .map(part -> part.length().toSeconds())
                        .orElse(0L);
                Map<Usage.Amount, BigDecimal> amounts = new HashMap<>(Map.of(
                        Usage.Amount.WALL,
                        BigDecimal.valueOf(seconds),
                        Usage.Amount.CORES,
                        BigDecimal.valueOf(seconds * job.cores)));
                if (job.gpus != null) {
                    amounts.put(Usage.Amount.GPUS, BigDecimal.valueOf(seconds * job.gpus));
                }
                amounts.keySet().retainAll(query.amounts());
                Map<String, Integer> mix = query.nodeTypes() == null
                        ? Map.of()
                        : job.hosts.stream()
                                .collect(Collectors.toMap(
                                        host -> query.nodeTypes().getOrDefault(host, ""), host -> 1, Integer::sum));
                if (seconds > 0 && query.states().contains(job.state)) {
                    sums.add(new Usage(
                            slice,
                            new Credentials("ann", null, job.account, job.queue, job.qos),
                            job.asked,
                            mix,
                            amounts));
                }
            }
        }
        return sums;
    }
}
