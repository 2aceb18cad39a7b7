package org.batchdeck.organization.internal.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.text.Words;
import org.junit.jupiter.api.Test;

class ReachTest {
    @Test
    void theNearestListHoldsAndEveryListOfAQueueMustBePassedByOneJob() {
        Rights rights = rights(
                """
                account top | | qos:normal qos:high | qos-list=normal,high
                account lab | top | qos:normal qos:high |
                account class | top | qos:normal | qos-list=normal queue-list=short,fast
                account void | top | |
                group staff | | | members=ana
                user ana | lab class | group:staff | default-account=lab
                user bo | lab | qos:normal | qos-list=normal default-account=lab
                user cy | | |
                qos normal | | |
                qos high | | |""",
                "short",
                "fast accounts=class,gone qos=high",
                "big groups=staff denied-accounts=class",
                "unix groups=wheel",
                "calm denied-qos=normal");

        assertThat(links(rights, "bo"))
                .contains(
                        "user bo > qos normal: allowed, listed on user bo",
                        "account lab > queue calm: barred, denies QoS normal",
                        "account lab > queue big: barred, only group staff",
                        "account lab > queue unix: depends, only group wheel, whose members are unknown")
                .noneMatch(link -> link.contains("qos high"));
        assertThat(links(rights, "ana"))
                .contains(
                        "account lab > qos high: allowed, inherited from account top",
                        "account lab > queue short: allowed, open to all",
                        "account lab > queue fast: barred, only account class, gone",
                        "account class > queue fast: barred, only QoS high")
                .noneMatch(link -> link.startsWith("account class > queue big"));
        assertThat(users(rights, "qos high")).containsExactly("ana");
        assertThat(users(rights, "queue big")).containsExactly("ana");
        assertThat(users(rights, "account top")).containsExactly("ana", "bo");

        Ref lab = new Ref(Credential.ACCOUNT, "lab");
        Limit cores =
                new Limit(lab, "max-cores", Limit.Measure.CORES, "", Limit.Scope.TOTAL, List.of(lab), null, 8.0, null);
        assertThat(Findings.of(rights, List.of(cores)))
                .map(one -> one.what() + ": " + one.of().stream().map(Ref::name).toList())
                .containsExactly(
                        "Users with no account: [cy]",
                        "Empty accounts: [void]",
                        "Queues and QoS that no listed user may use: [fast]",
                        "Accounts and QoS that a queue names, but that do not exist: [gone]",
                        "Accounts with no hard limit, on them or above: [top, class, void]",
                        "Users with no hard limit in one of their accounts: [ana, cy]");
        assertThat(Findings.of(rights, null)).noneMatch(one -> one.what().contains("limit"));
    }

    @Test
    void anAssociationHoldsForItsPartitionAndItsOwnQos() {
        Rights rights = rights("""
                account lab | | qos:normal | qos-list=normal
                user ana | lab | association:ana@lab/gpu |
                association ana@lab/gpu | lab | qos:normal qos:high queue:gpu | qos-added=high
                qos lab | | |""", "gpu", "cpu");

        assertThat(links(rights, "ana"))
                .contains(
                        "user ana > qos high: allowed, listed on association ana@lab/gpu",
                        "account lab > queue cpu: barred, only gpu: by association ana@lab/gpu");
        assertThat(users(rights, "queue cpu")).isEmpty();
        assertThat(users(rights, "queue gpu")).containsExactly("ana");
        assertThatThrownBy(() -> rights.named("lab")).hasMessageContaining("account lab or qos lab");
    }

    @Test
    void accessListsLeadToProjectsAndADeniedListWins() {
        Rights rights = rights("""
                account lab | | | user-lists=crew
                account commons | | | open=yes xuser-lists=guests
                access-list crew | | account:lab | members=ana,bo
                department guests | | | members=bo
                user ana | | access-list:crew |
                user bo | | access-list:crew department:guests |""", "own accounts=lab xuser-lists=guests");

        assertThat(users(rights, "queue own")).containsExactly("ana");
        assertThat(users(rights, "account lab")).containsExactly("ana", "bo");
        assertThat(links(rights, "account commons"))
                .contains("user ana > account commons: allowed, commons is open to everyone")
                .noneMatch(link -> link.contains("user bo"));
        assertThat(links(rights, "queue own")).contains("department guests > queue own: barred, the queue denies it");
    }

    private static List<String> links(Rights rights, String centre) {
        return Reach.of(rights, rights.named(centre), EnumSet.allOf(Reach.Side.class)).stream()
                .map(step -> step.from().words() + " > " + step.to().words() + ": "
                        + step.verdict().state().word() + ", " + step.verdict().why())
                .toList();
    }

    private static List<String> users(Rights rights, String centre) {
        return Reach.of(rights, rights.named(centre), Set.of(Reach.Side.REACHED_BY)).stream()
                .map(Reach.Step::from)
                .filter(ref -> ref.kind().equals(Credential.USER))
                .map(Ref::name)
                .distinct()
                .toList();
    }

    /** @param table on each line: kind and name, parents, what it reaches, and settings */
    private static Rights rights(String table, String... queues) {
        return new Rights(
                table.lines()
                        .map(line -> Stream.of(line.split("\\|", -1))
                                .map(cell -> Words.items(cell.replace(',', ';').replace(' ', ',')))
                                .toList())
                        .map(cells -> new Credential(
                                cells.get(0).get(0),
                                cells.get(0).get(1),
                                cells.get(1),
                                cells.get(2).stream()
                                        .map(ref -> new Ref(ref.split(":", 2)[0], ref.split(":", 2)[1]))
                                        .toList(),
                                settings(cells.get(3)),
                                Map.of()))
                        .toList(),
                Stream.of(queues)
                        .map(line -> List.of((line + " state=open").split(" ")))
                        .map(words -> new Queue(
                                words.getFirst(),
                                QueueState.OPEN,
                                "",
                                false,
                                null,
                                Map.of(),
                                null,
                                null,
                                settings(words.subList(1, words.size()))))
                        .toList());
    }

    private static Map<String, String> settings(List<String> pairs) {
        return pairs.stream()
                .map(pair -> pair.replace(';', ',').split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
