package org.batchdeck.diagnostics.internal.alert;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.dataset.Health;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.rule.Finding.Severity;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertsTest {
    @TempDir
    Path folder;

    private Site site;

    @BeforeEach
    void open() {
        site = new Site(folder);
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void anAlertKeepsItsIdOutlastsAnOutageAndAPartialViewAndThenStaysInHistory() {
        assertEquals(Set.of(), site.check());
        silent("r1n1");
        assertEquals(Set.of("node-unreachable r1n1"), site.check());
        Alert first = only();
        silent();
        site.failures.put(Part.NODES, "No answer.");
        assertEquals(Set.of("node-unreachable r1n1", "scheduler-unreachable scheduler"), site.check());
        site.failures.clear();
        site.partial = "Some are hidden.";
        assertEquals(Set.of("node-unreachable r1n1"), site.check());
        assertEquals(first.id(), only().id());
        assertEquals(first.first(), only().first());
        site.partial = null;
        assertEquals(Set.of(), site.check());
        assertEquals(
                List.of(first.id() + "-rose", first.id() + "-cleared"),
                site.alerts.events(site.cluster, Period.ALL).stream()
                        .filter(event -> event.alert().id().equals(first.id()))
                        .map(AlertEvent::id)
                        .toList());

        site.partial = "Some are hidden.";
        silent("r1n1");
        site.check();
        assertNotEquals(first.id(), only().id());
        silent();
        assertEquals(Set.of(), site.check(), "a partial view clears what it raised itself");

        Document<Ledger> ledger = Ledger.of(site.documents, site.cluster);
        List<Alert> history = site.alerts.history(site.cluster, Period.ALL);
        new Archive(site.documents, site.cluster)
                .takeFrom(ledger.read(), Instant.now().plus(Duration.ofDays(3)));
        assertEquals(List.of(), ledger.read().cleared());
        assertEquals(3, history.size());
        assertEquals(history, site.alerts.history(site.cluster, Period.ALL));
        assertEquals(List.of(), site.alerts.history(site.cluster, new Period(null, first.first())));
    }

    @Test
    void aRackIsOneAlertAndOneOutageOfEachNode() {
        silent("r1n1");
        site.check();
        silent("r1n1", "r1n2", "r1n3", "r1n4", "r2n1");
        assertEquals(Set.of("node-unreachable rack r1", "node-unreachable r2n1"), site.check());
        Alert rack = site.alerts.open(site.cluster).getFirst();
        assertEquals(Severity.CRITICAL, rack.severity());
        assertEquals(
                List.of("r1n1", "r1n2", "r1n3", "r1n4"),
                site.alerts.remedy(site.cluster, rack).items());
        silent("r1n1", "r1n2");
        assertEquals(Set.of("node-unreachable rack r1"), site.check());
        silent("r1n1");
        assertEquals(Set.of("node-unreachable r1n1"), site.check());
        assertEquals(
                List.of("r2n1"),
                site.alerts.history(site.cluster, Period.ALL).stream()
                        .filter(alert -> alert.ending() == Alert.Ending.RECOVERED)
                        .map(Alert::subject)
                        .toList());
        for (int outage = 1; outage < 3; outage++) {
            silent();
            assertEquals(Set.of(), site.check());
            Instant back = Instant.now();
            while (Duration.between(back, Instant.now()).toMillis() < 1) {
                Thread.onSpinWait();
            }
            silent("r1n1");
            site.check();
        }
        silent();
        assertEquals(Set.of("node-flapping r1n1"), site.check());
    }

    @Test
    void whatTheTeamHasTakenOnOrSilencedDoesNotCountUntilItGetsWorse() {
        site.state.put(Part.NODES, Site.nodes(2, 4, Map.of("r1n1", Set.of(Mark.NOT_RESPONDING, Mark.DRAIN))));
        site.check();
        assertEquals(Health.WARNING, health());
        List<String> ids = List.of(only().id());
        Action late = site.handling().acknowledging(ids, "", "T-2");
        keep(site.handling().acknowledging(ids, "fan", "T-1"));
        assertThrows(Fault.class, () -> keep(late));
        assertEquals("T-1", only().acknowledgement().ticket());
        assertEquals(Health.OK, health());
        silent("r1n1");
        site.check();
        assertEquals(Health.CRITICAL, health());

        keep(site.handling()
                .silencing(List.of(), Map.of(SilenceSetting.HOSTS, "r2n[1-4]", SilenceSetting.FOR, "1h"), false));
        keep(site.handling().silencing(ids, Map.of(SilenceSetting.START, "+1h", SilenceSetting.FOR, "1h"), false));
        assertEquals(Alert.State.OPEN, only().state());
        keep(site.handling().silencing(ids, Map.of(SilenceSetting.FOR, "1m"), false));
        assertEquals(Health.OK, health());
        assertEquals(
                Alert.State.OPEN,
                site.alerts
                        .decisions(site.cluster)
                        .read()
                        .appliedTo(List.of(only()), Instant.now().plusSeconds(61))
                        .getFirst()
                        .state());
        site.failures.put(Part.LICENSES, "No answer.");
        site.check();
        assertEquals(Health.UNKNOWN, health());
        keep(site.handling().unsilencing(ids));
        assertEquals(Alert.State.OPEN, only().state());
        assertThrows(Fault.class, () -> site.handling().silencing(List.of(), Map.of(SilenceSetting.FOR, "1h"), false));
        assertThrows(Fault.class, () -> site.handling().silencing(ids, Map.of(), false));
        assertThrows(Fault.class, () -> site.handling().tuning("node-disk", Map.of("percent", "101")));

        Action off = site.handling().switching(List.of("node-unreachable"), false);
        keep(off);
        assertEquals(Set.of(), site.check());
        assertEquals(
                Alert.Ending.DROPPED,
                site.alerts.history(site.cluster, Period.ALL).getFirst().ending());
        keep(off.undoing(Snapshot.EMPTY).getFirst());
        assertEquals(Set.of("node-unreachable r1n1"), site.check());
        keep(site.handling().tuning("node-unreachable", Map.of("after", "5m")));
        assertEquals(Set.of(), site.check());
    }

    @Test
    void anOlderReadingThanOneThatWasJudgedChangesNothing() {
        site.check();
        Snapshot healthy = site.cluster.latest();
        silent("r1n1");
        site.check();
        Ledger ledger = Ledger.of(site.documents, site.cluster).read();
        Verdict stale = Verdict.of(
                site.alerts.rule("node-unreachable"), Tuning.USUAL, site.cluster, healthy, Map.of(), Instant.now());
        assertEquals(
                ledger.open(),
                ledger.after(List.of(stale), Decisions.NONE, Instant.now()).open());
    }

    private void silent(String... nodes) {
        site.state.put(
                Part.NODES,
                Site.nodes(
                        2,
                        4,
                        Stream.of(nodes).collect(Collectors.toMap(name -> name, name -> Set.of(Mark.NOT_RESPONDING)))));
    }

    private Alert only() {
        List<Alert> open = site.alerts.open(site.cluster);
        assertEquals(1, open.size());
        return open.getFirst();
    }

    private Health health() {
        AlertsDataset dataset = new AlertsDataset(site.alerts);
        return dataset.health(dataset.read(Request.of(site.cluster, ZoneOffset.UTC)))
                .orElseThrow();
    }

    private static void keep(Action action) {
        ((KeptAction) action).keep();
    }
}
