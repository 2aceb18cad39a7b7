package org.batchdeck.organization.internal.charge.statement;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.organization.internal.charge.StandIns;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepricingTest {
    @Test
    void aClosedMonthIsPricedAgainOnlyWhenItsRecordsOrTheRatesChange(@TempDir Path home) throws IOException {
        Firm firm = new Firm(home);
        firm.rate("from=2025-01-01 core-hour=2");
        firm.ran("bio", "02-10T00:00", "02-10T10:00", 1);
        firm.ran("bio", "03-10T00:00", "03-10T10:00", 1);
        firm.closing("02", "").keep();
        firm.closing("03", "").keep();
        assertThat(firm.words("04")).isEmpty();

        firm.ran("bio", "04-10T00:00", "04-10T01:00", 1);
        assertThat(pricedFor(firm)).containsExactly(Firm.at("04-01T00:00"));
        firm.ran("bio", "02-11T00:00", "02-11T03:00", 4);
        assertThat(pricedFor(firm)).containsExactly(Firm.at("04-01T00:00"), Firm.at("02-01T00:00"));
        assertThat(pricedFor(firm)).hasSize(1);
        List<String> late = List.of("usage bio core-hour 1 2 2.00", "correction bio core-hour 12 2 24.00");
        assertThat(firm.words("04")).isEqualTo(late);
        Files.writeString(firm.documents.cache("alpha").resolve("corrections-2025-02.json"), "{");
        assertThat(firm.words("04")).isEqualTo(late);

        firm.closing("04", "").keep();
        assertThat(firm.words("05")).isEmpty();
        firm.rate("from=2025-04-01 core-hour=5");
        assertThat(firm.words("05"))
                .containsExactly("correction bio core-hour -1 2 -2.00", "correction bio core-hour 1 5 5.00");
    }

    @Test
    void aCapsQosCostsWhatTheReplacedOneDidUnlessARateNamesIt(@TempDir Path home) {
        Firm firm = new Firm(home);
        firm.rate("from=2025-01-01 core-hour=1 gpu-hour=10");
        firm.rate("from=2025-01-01 qos=high core-hour=3 gpu-hour=30");
        firm.rate("from=2025-01-01 qos=low core-hour=0.5");
        for (String month : List.of("02", "03")) {
            firm.jobs.add(new Firm.Job(
                    "bio",
                    "batch",
                    "cap-bio",
                    "cap-bio",
                    JobState.COMPLETED,
                    List.of("n1"),
                    Firm.at(month + "-10T00:00"),
                    Firm.at(month + "-10T02:00"),
                    4,
                    1));
        }
        capped(firm, "high", "02-20T00:00");
        capped(firm, "low", "03-05T00:00");
        assertThat(firm.words("02")).containsExactly("usage bio core-hour 8 3 24.00", "usage bio gpu-hour 2 30 60.00");
        assertThat(firm.words("03")).containsExactly("usage bio core-hour 8 0.5 4.00", "usage bio gpu-hour 2 10 20.00");
        firm.rate("from=2025-01-01 qos=cap-bio core-hour=2");
        assertThat(firm.words("02")).containsExactly("usage bio core-hour 8 2 16.00", "usage bio gpu-hour 2 30 60.00");
    }

    private static void capped(Firm firm, String replaced, String time) {
        StandIns.remember(
                firm.documents,
                firm.cluster,
                List.of(new Credential(
                        Credential.QOS,
                        "cap-bio",
                        List.of(),
                        List.of(),
                        Map.of(),
                        Map.of(Credential.STANDS_FOR, new Entity.Inherited(replaced, "account bio")))),
                Firm.at(time));
    }

    private static List<Instant> pricedFor(Firm firm) {
        firm.priced.clear();
        firm.lines("04");
        return firm.priced;
    }
}
