package org.batchdeck.connector.diagnosis;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.logging.FileHandler;
import java.util.logging.Formatter;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;

/** Writes all that Java logs to rolling files in the home. Programs that run at once each have their own. */
public final class LogFiles extends FileHandler {
    private static final int BYTES_PER_FILE = 2 << 20;
    private static final int FILES = 3;
    private static final int SECONDS_BETWEEN_LOOKS = 5;

    private final Home home;
    private final List<String> overrides;
    private final CountDownLatch closed = new CountDownLatch(1);

    /** Java forgets the level of a logger that nobody holds. */
    private final List<Logger> tuned = new ArrayList<>();

    private volatile LogLevels levels = LogLevels.USUAL;

    private LogFiles(Home home, List<String> overrides) throws IOException {
        super(home.folder("logs").toString().replace("%", "%%") + "/batchdeck-%u-%g.log", BYTES_PER_FILE, FILES, true);
        this.home = home;
        this.overrides = overrides;
        setEncoding("UTF-8");
        setFilter(
                entry -> levels.at(Objects.toString(entry.getLoggerName(), "")).admits(entry.getLevel()));
        setFormatter(new Formatter() {
            @Override
            public String format(LogRecord entry) {
                return LogEntry.of(entry).text();
            }
        });
    }

    /**
     * Logs to this home from now on, at its levels, and follows them when another program changes them.
     *
     * @param overrides for this program alone, as {@link LogLevels#with} takes them
     */
    public static void start(Home home, List<String> overrides) {
        LogLevels.USUAL.with(overrides);
        Logger root = Logger.getLogger("");
        Stream.of(root.getHandlers()).filter(LogFiles.class::isInstance).forEach(earlier -> {
            root.removeHandler(earlier);
            earlier.close();
        });
        try {
            LogFiles files = new LogFiles(home, List.copyOf(overrides));
            root.addHandler(files);
            files.tune(files.saved().with(overrides));
            Thread.ofPlatform().daemon().name("batchdeck-log-levels").start(files::follow);
        } catch (IOException e) {
            throw Fault.failed("The log in " + home.root() + " cannot be written", e);
        }
    }

    /** Of all programs that use the home, the oldest first. */
    public static List<LogEntry> read(Home home) {
        List<LogEntry> entries = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(home.folder("logs"), "batchdeck-*.log")) {
            for (Path file : files) {
                entries.addAll(LogEntry.parse(textOf(file)));
            }
        } catch (IOException e) {
            throw Fault.failed("The log in " + home.root() + " cannot be read", e);
        }
        entries.sort(Comparator.comparing(LogEntry::time));
        return entries;
    }

    @Override
    public void close() {
        closed.countDown();
        synchronized (tuned) {
            tuned.forEach(logger -> logger.setLevel(null));
            tuned.clear();
        }
        super.close();
    }

    private static String textOf(Path file) throws IOException {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (NoSuchFileException rolled) {
            return "";
        }
    }

    private void follow() {
        try {
            while (!closed.await(SECONDS_BETWEEN_LOOKS, TimeUnit.SECONDS)) {
                LogLevels wanted = saved().with(overrides);
                if (!wanted.equals(levels)) {
                    tune(wanted);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A damaged file stops no command; the one that shows the levels tells of it. */
    private LogLevels saved() {
        try {
            return LogLevels.of(home);
        } catch (Fault damaged) {
            return levels;
        }
    }

    private void tune(LogLevels wanted) {
        synchronized (tuned) {
            if (closed.getCount() == 0) {
                return;
            }
            levels = wanted;
            tuned.forEach(logger -> logger.setLevel(null));
            tuned.clear();
            Stream.concat(Stream.of(LogLevels.OURS), wanted.packages().keySet().stream())
                    .map(Logger::getLogger)
                    .forEach(logger -> {
                        logger.setLevel(wanted.at(logger.getName()).forLogger());
                        tuned.add(logger);
                    });
        }
    }
}
