package org.batchdeck.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.batchdeck.connector.Home;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTest {
    @TempDir
    Path folder;

    @Test
    void twoWorkbenchesKeepEachOthersSettings() {
        Memory first = new Memory(new Home(folder));
        Memory second = new Memory(new Home(folder));
        first.put("theme", "dark");
        first.close();
        second.put("window", 1, -2);
        second.close();
        try (Memory next = new Memory(new Home(folder))) {
            assertThat(next.get("theme", "")).isEqualTo("dark");
            assertThat(next.numbers("window")).containsExactly(1, -2);
        }
    }

    @Test
    void aNewerFileIsLeftAsItIs() throws IOException {
        Path file = Files.writeString(folder.resolve("workbench.json"), "{\"format\": 2}");
        try (Memory memory = new Memory(new Home(folder))) {
            memory.put("theme", "dark");
            assertThat(memory.trouble().orElseThrow()).contains("newer Batchdeck");
        }
        assertThat(file).hasContent("{\"format\": 2}");
    }
}
