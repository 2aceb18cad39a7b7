package org.batchdeck.connector.command;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;

/** The options that every command takes, and the two streams. */
public interface Invocation {
    /** What {@code --cluster} named; often nothing. */
    List<String> clusterNames();

    /** The named clusters, or the default one. */
    List<Cluster> clusters();

    /** For a command that works on one cluster at a time. */
    default Cluster cluster() {
        List<Cluster> all = clusters();
        if (all.size() > 1) {
            throw Fault.badInput("This command works on one cluster; give --cluster once.");
        }
        return all.getFirst();
    }

    /** What {@code --timezone} named, if it was given. */
    Optional<ZoneId> givenZone();

    default ZoneId zone() {
        return givenZone().orElseGet(ZoneId::systemDefault);
    }

    TableFormat format();

    /** With {@code --dry-run}, a command says what it would change, and changes nothing. */
    boolean dryRun();

    /** With {@code --yes}, a change runs without a question. */
    boolean yes();

    /** What {@code --patch} named, where a dash is standard output. */
    Optional<Path> patchFile();

    /** Whether there is a terminal to ask on. */
    boolean interactive();

    /** Asks on the terminal; anything but a yes is a no. */
    boolean confirm(String question);

    /** Prints a result to standard output, and its notices to standard error. */
    void print(Table result);

    /** Prints someone's text, such as a script, to standard output. On a terminal, control characters are made visible. */
    void print(String text);

    /** Prints a sentence to standard error. */
    void say(String sentence);
}
