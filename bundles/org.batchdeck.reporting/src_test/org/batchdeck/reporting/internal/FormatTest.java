package org.batchdeck.reporting.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FormatTest {
    @Test
    void followsTheLastExtensionInAnyCase() {
        assertThat(Format.of(Path.of("usage.html.PDF"))).isEqualTo(Format.PDF);
        assertThat(Format.of(Path.of("usage.html"))).isEqualTo(Format.HTML);
        assertThat(Format.of(Path.of("usage.htm"))).isEqualTo(Format.HTML);
    }

    @Test
    void anyOtherIsRefusedByName() {
        assertThatThrownBy(() -> Format.of(Path.of("usage.xlsx")))
                .hasMessage("There is no report format \"xlsx\"; the choices are pdf, html.");
        assertThatThrownBy(() -> Format.of(Path.of("a.pdf", "usage")))
                .hasMessageContaining("\"usage\" has no extension");
    }
}
