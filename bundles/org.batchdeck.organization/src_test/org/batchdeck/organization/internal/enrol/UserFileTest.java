package org.batchdeck.organization.internal.enrol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.text.SheetFile;
import org.junit.jupiter.api.Test;

class UserFileTest {
    private static final ZonedDateTime NOW = Instant.EPOCH.atZone(ZoneOffset.UTC);

    private final UserFile format = new UserFile(
            List.of(
                    CredentialSetting.ACCOUNT_LIST,
                    CredentialSetting.SOFT_CORES,
                    CredentialSetting.MAX_JOBS,
                    CredentialSetting.MAIL),
            Map.of(CredentialSetting.SHARE, "It has none."),
            label -> label.replace("Accounts", "Projects"));

    @Test
    void headingsAreIdsOrLabelsAndAnUnclearOneIsNamed() {
        SheetFile.Sheet sheet = format.file()
                .parse("Students\r\n\r\nLogin;E-Mail;Projects;max_jobs;Cores;Cores, soft\r\nana;a@b.c;x, y;4;8;2\r\n");
        assertThat(sheet.rows())
                .containsExactly(new SheetFile.Row(
                        4,
                        Map.of(
                                "user",
                                "ana",
                                "mail",
                                "a@b.c",
                                "account-list",
                                "x, y",
                                "max-jobs",
                                "4",
                                "soft-cores",
                                "2"),
                        false));
        assertThat(sheet.ignored()).containsExactly("Cores");
        assertThatThrownBy(() -> format.settingOf("share"))
                .hasMessage("Fair-share target: It has none. Remove that column.");
    }

    @Test
    void numbersReadAsSpreadsheetsWriteThemUnlessTheyAreInDoubt() {
        assertThat(UserFile.normal(CredentialSetting.SHARE, "2,50", ";", NOW)).isEqualTo("2.5");
        assertThat(UserFile.normal(CredentialSetting.MAX_JOBS, "12.0", ",", NOW))
                .isEqualTo("12");
        assertThat(UserFile.normal(CredentialSetting.NO_STATISTICS, "TRUE", ",", NOW))
                .isEqualTo("yes");
        assertThat(UserFile.normal(CredentialSetting.MAX_JOBS, "(none)", ",", NOW))
                .isEmpty();
        assertThatThrownBy(() -> UserFile.normal(CredentialSetting.CREDITS, "1.000", ";", NOW))
                .hasMessageContaining("thousands");
        assertThatThrownBy(() -> UserFile.normal(CredentialSetting.CREDITS, "1,000", ",", NOW))
                .hasMessageContaining("thousands");
        assertThatThrownBy(() -> UserFile.normal(CredentialSetting.MAX_JOBS, "1.000", ";", NOW))
                .hasMessageContaining("whole number");
    }
}
