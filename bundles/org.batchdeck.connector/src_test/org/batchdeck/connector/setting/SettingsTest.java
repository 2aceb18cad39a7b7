package org.batchdeck.connector.setting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.command.SettingOptions;
import org.batchdeck.connector.model.JobSetting;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class SettingsTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2027-03-05T12:00+01:00[Europe/Berlin]");

    @Test
    void typedValuesReachDriversInOneForm() {
        assertThat(JobSetting.DURATION.normal(" 90m ", NOW)).isEqualTo("5400");
        assertThat(JobSetting.MEMORY.normal("4G", NOW)).isEqualTo("4294967296");
        assertThat(JobSetting.START.normal("+2h", NOW)).isEqualTo("2027-03-05T13:00:00Z");
        assertThat(JobSetting.HOSTS.normal("n01, n02,n01", NOW)).isEqualTo("n[01-02]");
        assertThat(JobSetting.MAIL.normal("Failure, start", NOW)).isEqualTo("start,failure");
        assertThat(JobSetting.QUEUE.normal("a, b,a", NOW)).isEqualTo("a,b");
        assertThat(JobSetting.NAME.normal("-x '$(id)'", NOW)).isEqualTo("-x '$(id)'");
    }

    @Test
    void aWrongValueIsRefusedByItsSettingsName() {
        Map.of(
                        JobSetting.DURATION,
                        "90",
                        JobSetting.MEMORY,
                        "0G",
                        JobSetting.CORES,
                        "0",
                        JobSetting.SCRIPT,
                        "-x",
                        JobSetting.ACCOUNT,
                        "a$(id)",
                        JobSetting.NAME,
                        "a\nb",
                        JobSetting.ARGUMENTS,
                        "'open",
                        JobSetting.ARRAY,
                        "9-1",
                        JobSetting.HOSTS,
                        "-n1",
                        JobSetting.QUEUE,
                        " , ")
                .forEach((setting, typed) -> assertThatThrownBy(() -> setting.normal(typed, NOW), typed)
                        .isInstanceOf(Fault.class)
                        .hasMessageStartingWith(setting.description().label() + ": "));
    }

    @Test
    void aValueShownInAFormReadsBackTheSame() {
        Random random = new Random(3);
        for (int round = 0; round < 500; round++) {
            String amount = Long.toString(1L + random.nextInt(100_000) * (1L << random.nextInt(12)));
            String time =
                    NOW.toInstant().plusSeconds(random.nextInt(31_000_000)).toString();
            Map.of(JobSetting.MEMORY, amount, JobSetting.DURATION, amount, JobSetting.START, time)
                    .forEach((setting, normal) -> assertThat(
                                    setting.normal(setting.description().form().typed(normal, NOW.getZone()), NOW))
                            .isEqualTo(normal));
        }
    }

    @Test
    void aFlagTakesOnlyItsOwnAnswer() {
        assertThat(options("--hold", "run.sh")).isEqualTo(Map.of(JobSetting.HOLD, "yes"));
        assertThat(options("--restartable", "no", "--hold"))
                .isEqualTo(Map.of(JobSetting.HOLD, "yes", JobSetting.RESTARTABLE, "no"));
        assertThat(options("--restartable=false", "--priority", "-5"))
                .isEqualTo(Map.of(JobSetting.RESTARTABLE, "false", JobSetting.PRIORITY, "-5"));
    }

    @Test
    void anOutlineKeepsItsValuesAsTyped() {
        Outline<JobSetting> outline = new Outline<>(
                "ana", NOW.toInstant(), Map.of(JobSetting.START, "+2h", JobSetting.ARGUMENTS, "'ü\n' \"$(id)\""));
        assertThat(outline.text()).isASCII();
        assertThat(Outline.parse((char) 0xFEFF + outline.text().replace("\n", "\r\n"), JobSetting.class, NOW))
                .isEqualTo(outline);
    }

    @Test
    void anOutlineIsCheckedLikeTypedInput() {
        String head = "{\"format\":1,\"saved\":\"2027-01-01\",\"values\":";
        Map.of(
                        head + "{\"account\":\"-A\"}}",
                        "Account",
                        head + "{\"colour\":\"red\"}}",
                        "colour",
                        head + "{\"cores\":[1]}}",
                        "Cores",
                        head,
                        "JSON",
                        "",
                        "format",
                        "{\"format\":2}",
                        "newer",
                        "[".repeat(5000),
                        "JSON")
                .forEach((text, word) -> assertThatThrownBy(() -> Outline.parse(text, JobSetting.class, NOW))
                        .isInstanceOf(Fault.class)
                        .hasMessageContaining(word));
    }

    private static Map<JobSetting, String> options(String... words) {
        CommandLine.Model.CommandSpec command = CommandLine.Model.CommandSpec.create();
        SettingOptions<JobSetting> options = new SettingOptions<>();
        options.addTo(command, List.of(JobSetting.values()));
        new CommandLine(command).setUnmatchedArgumentsAllowed(true).parseArgs(words);
        return options.typed();
    }
}
