package org.batchdeck.connector.slurm.internal.live;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.text.Words;

/**
 * Generic resources as nodes have them, {@code gpu:a100:4(S:0,1),shard:8}, and as jobs ask for them:
 * {@code gres:gpu:2}, and in later releases {@code gres/gpu:a100:2} or {@code gres/gpu=2}.
 */
final class Gres {
    private static final Pattern REMARK = Pattern.compile("\\([^)]*\\)");
    private static final Pattern GPU = Pattern.compile("(?:gres[:/])?gpu(?:[:=].*?)??(?:[:=](\\d{1,6}))?");

    private Gres() {}

    static int gpus(String list) {
        if (!list.contains("gpu")) {
            return 0;
        }
        int gpus = 0;
        for (String item : Words.items(REMARK.matcher(list).replaceAll(""))) {
            Matcher gpu = GPU.matcher(item);
            if (gpu.matches()) {
                gpus += gpu.group(1) == null ? 1 : Integer.parseInt(gpu.group(1));
            }
        }
        return gpus;
    }
}
