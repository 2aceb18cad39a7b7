package org.batchdeck.connector.slurm.internal.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Resources;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotationTest {
    @ParameterizedTest
    @CsvSource({
        "0:16,16",
        "00:00.022,0.022",
        "30:00.500,1800.5",
        "1:00:00,3600",
        "49:00:00,176400",
        "7-00:00:01,604801",
        "UNLIMITED,",
        "Partition_Limit,",
        "INVALID,"
    })
    void readsDurations(String text, Double seconds) {
        assertThat(Amounts.seconds(text)).isEqualTo(seconds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "01:00:0", "1-00:00", "00:61:00", "-1:00:00", "1:00:00.", "1:2:3", "0,5", "1.5:00"})
    void refusesWhatIsNoDuration(String text) {
        assertThatThrownBy(() -> Amounts.seconds(text)).isInstanceOf(BadValue.class);
    }

    @ParameterizedTest
    @CsvSource({"12,12", "4.0,4", "0.00K,0", "1.50K,1536", "N/A,"})
    void readsCounts(String text, Integer count) {
        assertThat(Amounts.count(text)).isEqualTo(count);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.000", "1,024", "-4", "4294967294", "K", "about 1"})
    void refusesCountsThatAreAmbiguousOrImpossible(String text) {
        assertThatThrownBy(() -> Amounts.count(text)).isInstanceOf(BadValue.class);
    }

    @Test
    void countsEachGpuOnceHoweverItIsListed() {
        assertThat(Tres.parse("cpu=4,gres/gpu:a100=2,gres/gpu=2,mem=62.50G,node=1"))
                .isEqualTo(new Resources(4, 1, 2, 64_000L << 20));
        assertThat(Tres.parse("gres/gpu:a=2,gres/gpu:b=1,gres/gpumem=80G").gpus())
                .isEqualTo(3);
        assertThat(Tres.parse("cpu=4,mem=0")).isEqualTo(new Resources(4, null, 0, null));
        assertThat(Tres.parse("").gpus()).isNull();
    }

    @Property(seed = "1")
    void readsBackAnyDuration(@ForAll @LongRange(max = 900_000_000) long seconds) {
        String clock =
                String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);

        assertThat(Amounts.wholeSeconds(seconds < 86_400 ? clock : seconds / 86_400 + "-" + clock))
                .isEqualTo(seconds);
    }

    @Property(seed = "2", tries = 3000)
    void passesOnlyNodeListsThatCanBeExpanded(
            @ForAll @Chars({'n', '0', '2', '[', ']', '-', ','}) @StringLength(min = 1, max = 7) String inside) {
        for (String list : List.of(inside, "n[" + inside + "]")) {
            boolean expands;
            try {
                HostList.expand(list);
                expands = true;
            } catch (Fault e) {
                expands = false;
            }
            assertThat(NodeLists.valid(list)).isEqualTo(expands ? list : null);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"None assigned", "", "(null)", "n[1-3000]m[1-3000]", "n[01-0", "node[1,3+"})
    void hasNoHostsForWhatIsNoList(String text) {
        assertThat(NodeLists.valid(text)).isNull();
    }
}
