package org.batchdeck.connector.gridengine.internal.credential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;
import org.junit.jupiter.api.Test;

class ListingTest {
    @Test
    void aRecordThatGoesWhileTheOthersAreReadIsLeftOut() {
        assertThat(users("ann\n").objects(List.of("ann", "bo"))).containsExactly(Map.of("name", "ann"));
        assertThatThrownBy(() -> users("ann\nbo\n").objects(List.of("ann", "bo")))
                .hasMessageContaining("not known");
    }

    /** Shows ann, then fails for bo. */
    private static Listing users(String stillListed) {
        return new Listing(
                new Commands(new Transport() {
                    @Override
                    public <T> T read(Call call, Parser<T> parser) {
                        boolean lists = call.arguments().contains("-suserl");
                        try {
                            T value = parser.parse(new StringReader(lists ? stillListed : "name ann\n"));
                            if (lists) {
                                return value;
                            }
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                        throw Fault.failed("qconf failed: bo is not known as a user.");
                    }
                }),
                "-suserl",
                "-suser",
                true);
    }
}
