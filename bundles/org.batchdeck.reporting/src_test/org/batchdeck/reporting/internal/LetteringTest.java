package org.batchdeck.reporting.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LetteringTest {
    private final Lettering latin = new Lettering(letter -> letter < 0x250);

    @Test
    void printableTextIsLeftAlone() {
        assertThat(latin.print("<script>Łódź\"+x+\"")).isEqualTo("<script>Łódź\"+x+\"");
        assertThat(latin.warning()).isEmpty();
    }

    @Test
    void aLineBreakIsMadeVisible() {
        assertThat(latin.print("a\nb")).isEqualTo("a\\nb");
    }

    @Test
    void aMissingLetterIsPrintedAsItsCodeAndNamedOnce() {
        assertThat(latin.print("a中😀中")).isEqualTo("a[U+4E2D][U+1F600][U+4E2D]");
        assertThat(latin.warning())
                .hasValue("The report's font lacks 中 (U+4E2D), 😀 (U+1F600); each is printed as its code.");
    }

    @Test
    void aLongListOfMissingLettersIsCounted() {
        IntStream.range(0x4E00, 0x4E00 + 25).mapToObj(Character::toString).forEach(latin::print);
        assertThat(latin.warning().orElseThrow()).contains("(U+4E13) and 5 more;");
    }

    @Test
    void aLongNameKeepsBothEndsAndWholeLetters() {
        assertThat(Lettering.shorten("department-of-physics-07", 12)).isEqualTo("departm…s-07");
        assertThat(Lettering.shorten("😀".repeat(9), 6)).isEqualTo("😀😀😀…😀😀");
        assertThat(Lettering.shorten("physics", 7)).isEqualTo("physics");
    }
}
