package org.batchdeck.policies.internal.share;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.policy.Share;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ShareRowTest {
    private static final List<Share> SHARES = List.of(
            share("user", "ana", "optics"),
            share("account", "optics", "physics"),
            share("account", "physics", null),
            share("user", "ana", "physics"),
            share("user", "physics", "gone"),
            share("account", "loop", "loop"));

    @Test
    void eachStandsUnderItsAccountAndNoneIsLost() {
        assertEquals(
                List.of(
                        "account physics",
                        "account physics > account optics",
                        "account physics > account optics > user ana",
                        "account physics > user ana",
                        "user physics",
                        "account loop"),
                ShareRow.tree(SHARES).stream().map(ShareRow::label).toList());
    }

    @Test
    void theTableTellsAUsersAccountsApartAndHasEachWindow() {
        List<ShareRow> rows = ShareRow.flat(SHARES);
        Table table = Table.of(
                new ShareDatasets.Flat().fields(rows, new Request(List.of(), Period.ALL, ZoneOffset.UTC, Map.of())),
                rows);
        assertEquals(
                Arrays.asList("user ana in optics", -0.25, 2.0, null, 0.125),
                Stream.of("holder", "gap", "core-hours", "level", "window-1")
                        .map(id -> table.value(0, id))
                        .toList());
        assertEquals(
                List.of("holder", "target", "usage", "window-0", "window-1"),
                new ShareDatasets.Flat().presets().getLast().columnsOf(table));
    }

    private static Share share(String kind, String name, @Nullable String account) {
        return new Share(
                new Credential.Ref(kind, name),
                account,
                10.0,
                0.25,
                0.5,
                7200.0,
                0.5,
                Double.POSITIVE_INFINITY,
                List.of(0.75, 0.125));
    }
}
