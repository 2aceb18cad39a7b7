package org.batchdeck.connector.store.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a test's {@code main} in a process of its own, with a home as its argument. */
public final class SecondProcess {
    private SecondProcess() {}

    public static Process start(Class<?> main, Path home, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.library.path=" + System.getProperty("java.library.path"),
                // One that is killed leaves DuckDB's unpacked library behind.
                "-Djava.io.tmpdir=" + home,
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(options));
        command.addAll(List.of(main.getName(), home.toString()));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }
}
