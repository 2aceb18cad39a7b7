package org.batchdeck.connector.gridengine.internal.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NotationTest {
    @Test
    void smallSuffixesAreDecimalAndCapitalOnesBinary() {
        assertThat(Stream.of("2k", "2K", "1.5g", "1.5G", "7", "INFINITY", "-", "")
                        .map(Amounts::whole))
                .containsExactly(2000L, 2048L, 1_500_000_000L, 3L << 29, 7L, null, null, null);
    }

    @Test
    void aTimeMayLeaveOutAnyOfItsParts() {
        assertThat(Stream.of("90", "1::30", "::5", "336:00:00", "INFINITY").map(Amounts::seconds))
                .containsExactly(90L, 3630L, 5L, 1_209_600L, null);
    }

    @Test
    void epochTimesAreUnsignedAndThoseInOtherUnitsUnknown() {
        assertThat(Stream.of("-1202365696", "0", "1798902319000").map(Amounts::epoch))
                .containsExactly(Instant.parse("2068-01-01T00:00:00Z"), null, null);
    }

    @Test
    void wrappedSettingsAreJoinedAndObjectsToldApart() {
        List<Map<String, String>> queues =
                Stanzas.parse("qname a\nh_rt  1:0:0,[n1=2:0:0], \\\n      [@big=INFINITY]\nqname b\n");
        assertThat(queues).extracting(queue -> queue.get("qname")).containsExactly("a", "b");
        assertThat(Stanzas.variants(queues.getFirst().get("h_rt"))).containsExactly("1:0:0", "2:0:0", "INFINITY");
    }

    @Test
    void rangesExpandWithTheirStepsAndEndlessOnesAreRefused() {
        assertThat(TaskIds.expand("7", "1,4,11-16:2")).containsExactly("7.1", "7.4", "7.11", "7.13", "7.15");
        assertThatThrownBy(() -> TaskIds.expand("7", "1-2000000000:1")).hasMessage("Job 7 has over 5,000,000 tasks.");
    }

    @Property(seed = "11", tries = 200)
    void argumentsNameExactlyTheTasksThatWereGiven(
            @ForAll @Size(max = 40) Set<@IntRange(min = 1, max = 60) Integer> tasks) {
        List<String> ids =
                tasks.stream().map(task -> (1 + task / 30) + "." + task).toList();
        assertThat(TaskIds.arguments(ids).stream()
                        .map(word -> word.split("\\."))
                        .flatMap(word -> TaskIds.expand(word[0], word[1]).stream()))
                .containsExactlyInAnyOrderElementsOf(ids);
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "-u", "all", "12,13", "12.1-9", "12.", "0", "1 2", "12\n", ""})
    void whatIsNoIdNeverBecomesAnArgument(String id) {
        assertThatThrownBy(() -> TaskIds.arguments(List.of(id)))
                .hasMessageEndingWith("is not the id of a Grid Engine job.");
    }

    @Property(seed = "12", tries = 300)
    void noCharacterInANameLosesARowOrChangesItsLength(
            @ForAll @StringLength(max = 30) @CharRange(from = 0, to = 0xFF) String raw) throws IOException {
        String name = raw.replace('\r', '\uFFFF');
        String printed = name.replace("&", "&amp;").replace("<", "%lt;").replace(">", "&gt;");
        List<String> read = texts("<a><n>" + printed + "</n><n>next</n></a>");
        assertThat(read).hasSize(2).endsWith("next");
        assertThat(read.getFirst()).hasSameSizeAs(name);
        assertThat(read.getFirst().replaceAll("[^ -~]", "")).isEqualTo(name.replaceAll("[^ -~]", ""));
    }

    @Test
    void aLongQueueOfEscapedNamesPassesTheParsersOwnLimits() throws IOException {
        assertThat(texts("<a>" + "<n>&amp;&gt;</n>".repeat(110_000) + "</a>")).hasSize(110_000);
    }

    @Test
    void aDtdDeepNestingAndACutAnswerAreRefused() {
        assertThatThrownBy(() -> texts("<!DOCTYPE a [<!ENTITY x 'y'>]><a><n>&x;</n></a>"))
                .hasMessage("its XML has a DTD");
        assertThatThrownBy(() -> texts("<a>".repeat(201))).hasMessage("its XML is nested over 200 deep");
        assertThatThrownBy(() -> texts("<a><n>1</n>")).hasMessage("it is not well-formed XML");
    }

    private static List<String> texts(String xml) throws IOException {
        List<String> texts = new ArrayList<>();
        Xml.read(new StringReader(xml), element -> element.is("n"), element -> texts.add(element.text()));
        return texts;
    }
}
