package org.batchdeck.simulator.internal.demo;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.simulator.internal.life.Era;
import org.batchdeck.simulator.internal.life.Ledger;
import org.batchdeck.simulator.internal.life.Order;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.Site;

/** A cache of an era's worlds, one file a moment, taken before the orders of that second. Any process may write or delete any of them at any time. */
final class Checkpoints {
    private static final long RECENT_EVERY = 3 * 3600;
    private static final long RECENT_FOR = 86_400;
    /** These stay, for a collector that has been away and for a clock that goes far back. */
    private static final long LASTING_EVERY = 14 * 86_400;

    private static final Pattern NAME = Pattern.compile("(\\d{1,18})\\.checkpoint");

    private final Path folder;
    private final Site site;
    private final Era era;
    private final List<Order> orders;

    Checkpoints(Path folder, Site site, Era era, List<Order> orders) {
        this.folder = folder;
        this.site = site;
        this.era = era;
        this.orders = orders;
    }

    /**
     * Tells this build's workload from others. It is the checksum of a sample run, and a test gives the new value when
     * the simulator, the workload or the layout of a checkpoint changes.
     */
    static long workload() {
        return 2701699803L;
    }

    /** The latest world that is not after the given time: a sound checkpoint, or else the era's beginning. */
    World latest(long time) {
        for (long saved : times().headSet(time, true).descendingSet()) {
            // Reading to the end has gzip verify its checksum before anything is believed.
            try (InputStream file = Files.newInputStream(file(saved));
                    InputStream bytes = new GZIPInputStream(file, 1 << 16)) {
                DataInput in = new DataInputStream(new ByteArrayInputStream(bytes.readAllBytes()));
                if (in.readUTF().equals(label(saved))) {
                    return World.read(site, era, in);
                }
            } catch (IOException e) {
                log(e);
            }
        }
        return World.begin(site, era);
    }

    /** Whether the world can be run on to this time: it is not past it, nor past an order that it has not had. */
    boolean leadsTo(World world, long time) {
        return world.now() <= time
                && (world.obeyed() == orders.size()
                        || orders.get(world.obeyed()).time() >= world.now());
    }

    /** Runs the world on, leaving checkpoints on the way. */
    void advance(World world, long time, Ledger ledger) {
        long recent = time - Math.floorMod(time, RECENT_EVERY);
        while (world.now() < recent) {
            long lasting = world.now() - Math.floorMod(world.now(), LASTING_EVERY) + LASTING_EVERY;
            long next = Math.min(lasting, recent);
            obey(world, next - 1, ledger);
            world.runUntil(next, ledger);
            save(world);
        }
        runOn(world, time, ledger);
    }

    /** Runs the world on, and leaves no checkpoints. */
    void runOn(World world, long time, Ledger ledger) {
        obey(world, time, ledger);
        world.runUntil(time, ledger);
    }

    private void obey(World world, long until, Ledger ledger) {
        while (world.obeyed() < orders.size() && orders.get(world.obeyed()).time() <= until) {
            world.obey(orders.get(world.obeyed()), ledger);
        }
    }

    private void save(World world) {
        try {
            WholeFile.write(file(world.now()), file -> {
                try (DataOutputStream out =
                        new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(file)))) {
                    out.writeUTF(label(world.now()));
                    world.write(out);
                }
            });
            for (long old : times().headSet(world.now() - RECENT_FOR)) {
                if (old % LASTING_EVERY != 0) {
                    Files.deleteIfExists(file(old));
                }
            }
        } catch (Fault | IOException e) {
            log(e);
        }
    }

    private NavigableSet<Long> times() {
        NavigableSet<Long> times = new TreeSet<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
                if (name.matches()) {
                    times.add(Long.parseLong(name.group(1)));
                }
            }
        } catch (IOException e) {
            log(e);
        }
        return times;
    }

    private Path file(long time) {
        return folder.resolve(time + ".checkpoint");
    }

    /** Everything that the world of that time follows from. */
    private String label(long time) {
        int ordered = orders.stream()
                .filter(order -> order.time() < time)
                .toList()
                .toString()
                .hashCode();
        return Arrays.toString(new long[] {workload(), site.seed(), era.from(), era.zoneSeconds(), ordered, time});
    }

    /** Without its cache the demo is the same, only slower to open. */
    private static void log(Exception e) {
        System.getLogger(Checkpoints.class.getName()).log(Level.DEBUG, "A demo checkpoint was passed over", e);
    }
}
