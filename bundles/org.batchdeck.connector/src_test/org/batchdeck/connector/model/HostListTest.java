package org.batchdeck.connector.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.batchdeck.connector.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostListTest {
    @Test
    void expandsSeveralBracketsAndKeepsPadding() {
        assertThat(HostList.expand("r[1-2]n[08-09],login,c[9-10,012]x"))
                .containsExactly("r1n08", "r1n09", "r2n08", "r2n09", "login", "c9x", "c10x", "c012x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n[1-", "n]", "n[]", "n[3-1]", "n[a]", "n[1,]"})
    void refusesAMalformedListByName(String list) {
        assertThatThrownBy(() -> HostList.expand(list))
                .isInstanceOf(Fault.class)
                .hasMessageContaining(list);
    }

    @Test
    void refusesMoreThanFiveMillionHostsWithoutMakingThem() {
        assertThatThrownBy(() -> HostList.expand("r[1-999999999]n[1-999999999]"))
                .hasMessageContaining("5 million");
    }

    @Test
    void compressesRunsOfNumbers() {
        assertThat(HostList.compress(List.of("n01", "n02", "n03", "n07", "login", "g1")))
                .isEqualTo("n[01-03,07],login,g1");
    }

    @Property(seed = "1")
    void expandingUndoesCompressing(@ForAll Set<@IntRange(max = 300) Integer> numbers) {
        List<String> hosts = numbers.stream()
                .sorted()
                .map(number -> (number % 7 == 0 ? "g0" : "n") + number)
                .toList();
        assertThat(HostList.expand(HostList.compress(hosts))).containsExactlyInAnyOrderElementsOf(hosts);
    }

    @Property(seed = "2")
    void anyTextGivesHostsOrAFault(
            @ForAll @Chars({'n', '1', '0', '[', ']', '-', ','}) @StringLength(max = 9) String text) {
        try {
            assertThat(HostList.expand(text)).allMatch(host -> host.matches("[n10-]+"));
        } catch (Fault fault) {
            assertThat(fault.isBadInput()).isTrue();
        }
    }
}
