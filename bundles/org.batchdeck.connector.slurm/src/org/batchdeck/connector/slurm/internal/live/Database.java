package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * The settings of slurmdbd, which has a PrivateData of its own and hides records without a word.
 *
 * @param longestQuery null when there is no limit
 */
record Database(List<String> hidden, @Nullable Duration longestQuery) {
    static Database read(Commands commands) {
        String text;
        try {
            text = commands.text("sacctmgr", "show", "config");
        } catch (Fault e) {
            throw Fault.failed("Slurm's accounting does not answer", e);
        }
        // The controller's settings come first.
        int own = text.indexOf("SlurmDBD configuration");
        if (own < 0) {
            throw Fault.failed("Slurm's accounting does not answer: sacctmgr shows no settings of slurmdbd.");
        }
        Map<String, String> settings = Config.settings(text.substring(own));
        Long seconds = Amounts.wholeSeconds(settings.getOrDefault("MaxQueryTimeRange", "UNLIMITED"));
        return new Database(
                Words.items(settings.getOrDefault("PrivateData", "")),
                seconds == null ? null : Duration.ofSeconds(seconds));
    }
}
