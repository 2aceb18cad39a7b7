package org.batchdeck.connector.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.text.Words;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFilesTest {
    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        Stream.of(Logger.getLogger("").getHandlers())
                .filter(LogFiles.class::isInstance)
                .forEach(files -> {
                    Logger.getLogger("").removeHandler(files);
                    files.close();
                });
    }

    @Test
    void eachPackageIsLoggedAtItsLevelWithoutSecrets() {
        Home home = new Home(folder);
        LogLevels.USUAL
                .with(List.of(
                        "commands",
                        "org.batchdeck.connector.text=trace",
                        "org.batchdeck.connector.Home=off",
                        "org.apache=trace"))
                .save(home);
        LogFiles.start(home, List.of());
        LogLevel.COMMANDS.log(Fault.class, () -> "squeue é\n2027-01-01T00:00:00Z error 1 forged entry");
        LogLevel.DEBUG.log(Fault.class, () -> "too fine");
        LogLevel.TRACE.log(Words.class, () -> "fine enough");
        LogLevel.ERROR.log(Home.class, () -> "turned off");
        Logger.getLogger("org.apache.sshd.Packets").finest("key material");
        IOException thrown = new IOException("password=hunter2");
        thrown.setStackTrace(Arrays.copyOf(thrown.getStackTrace(), 1));
        Logger.getLogger("some.library").log(Level.WARNING, "At https://ana:hunter2@h/", thrown);

        List<LogEntry> entries = LogFiles.read(home);
        assertThat(entries)
                .extracting(entry -> entry.level().word() + " " + entry.message())
                .containsExactly("commands squeue é", "trace fine enough", "warning At https://[removed]@h/");
        assertThat(entries.getLast().text())
                .contains("IOException: password=[removed]", "\tat ")
                .doesNotContain("hunter2");
        assertThatThrownBy(() -> LogLevels.USUAL.with(List.of("loud")))
                .hasMessageContaining("off, error, warning, info, commands, debug, trace");
    }

    @Test
    void theFilesRollAndTheOldestGoes() throws IOException {
        Home home = new Home(folder);
        Files.writeString(home.folder("logs").resolve("batchdeck-0-0.log"), "x".repeat(2 << 20) + "\n");
        Files.writeString(home.folder("logs").resolve("batchdeck-0-2.log"), "2020-01-01T00:00:00Z error 1 a oldest\n");
        Files.writeString(home.folder("logs").resolve("batchdeck-0-1.log"), "2021-01-01T00:00:00Z error 1 a older\n");
        LogFiles.start(home, List.of("debug"));
        LogLevel.DEBUG.log(Fault.class, () -> "new");

        assertThat(LogFiles.read(home)).extracting(LogEntry::message).containsExactly("older", "new");
        assertThat(folder.resolve("logs/batchdeck-0-0.log")).isEmptyFile();
    }
}
