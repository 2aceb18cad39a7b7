package org.batchdeck.connector.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;

class SectionsTest {

    @Property(seed = "3")
    void outputsComeApartWholeHoweverTheStreamIsCut(
            @ForAll List<@Chars({'~', 'a', '0', '\n'}) String> outputs, @ForAll @IntRange(min = 1, max = 9) int piece)
            throws IOException {
        String stream = outputs.stream().map(output -> output + "~ab007").collect(Collectors.joining()) + "cut~a";
        Sections sections = new Sections(
                new ByteArrayInputStream(stream.getBytes(StandardCharsets.UTF_8)) {
                    @Override
                    public synchronized int read(byte[] into, int offset, int length) {
                        return super.read(into, offset, Math.min(length, piece));
                    }
                },
                "~ab");
        for (String output : outputs) {
            Sections.Section section = sections.next();
            assertThat(section.readAllBytes()).asString(StandardCharsets.UTF_8).isEqualTo(output);
            assertThat(section.end().join()).hasValue(7);
        }
        Sections.Section last = sections.next();
        last.readAllBytes();
        assertThat(last.end().join()).isEmpty();
    }
}
