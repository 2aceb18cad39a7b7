package org.batchdeck.connector.slurm.internal.credentials;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What the controller has counted against group limits, from {@code scontrol show assoc_mgr}. */
final class Usage {
    /** Beyond this, one question about all is as quick. */
    private static final int NAMED_AT_MOST = 500;

    private static final Pattern ASSOCIATION =
            Pattern.compile("ClusterName=\\S+ Account=(.+?) UserName=(.*?)(?:\\(\\d+\\))? Partition=(\\S*) ");
    private static final Pattern QOS = Pattern.compile("QOS=(.+?)\\(\\d+\\) ");

    private final Map<Credential.Ref, String> records = new HashMap<>();

    Usage(Accounting slurm, Collection<Credential> holders) {
        Set<Credential.Ref> wanted = holders.stream().map(Credential::ref).collect(Collectors.toSet());
        Set<String> accounts = holders.stream()
                .filter(one -> !one.kind().equals(Credential.QOS))
                .map(one -> one.kind().equals(Credential.ACCOUNT)
                        ? one.name()
                        : one.parents().getFirst())
                .collect(Collectors.toSet());
        if (wanted.isEmpty()) {
            return;
        }
        List<String> command = new ArrayList<>(List.of(
                "scontrol", "--oneliner", "show", "assoc_mgr", accounts.isEmpty() ? "flags=qos" : "flags=assoc,qos"));
        if (!accounts.isEmpty() && accounts.size() <= NAMED_AT_MOST) {
            command.add("accounts=" + Fields.joined(accounts));
        }
        slurm.lines(
                command,
                line -> holderOf(line).filter(wanted::contains).ifPresent(holder -> records.put(holder, line)));
    }

    /**
     * In the limit's own unit: minutes, MiB or a count. Null if the controller does not show it.
     *
     * @param resource empty for an option that is no list of them
     */
    @Nullable
    Double of(Credential.Ref holder, String option, String resource) {
        String record = records.getOrDefault(holder, "");
        int from = record.indexOf(" " + option + "=");
        if (from < 0) {
            return null;
        }
        int start = from + option.length() + 2;
        int end = record.indexOf(' ', start);
        for (String item : Words.items(record.substring(start, end < 0 ? record.length() : end))) {
            if ((resource.isEmpty() || item.startsWith(resource + "=")) && item.matches(".*\\(\\d+(\\.\\d+)?\\)")) {
                return Double.valueOf(item.substring(item.lastIndexOf('(') + 1, item.length() - 1));
            }
        }
        return null;
    }

    boolean isNone(Credential.Ref holder) {
        return records.getOrDefault(holder, "").contains(" UsageRaw/Norm/Efctv=0.00/");
    }

    private static Optional<Credential.Ref> holderOf(String line) {
        Matcher association = ASSOCIATION.matcher(line);
        if (association.lookingAt()) {
            return Optional.of(
                    association.group(2).isEmpty()
                            ? new Credential.Ref(Credential.ACCOUNT, association.group(1))
                            : new Credential.Ref(
                                    Association.KIND,
                                    new Association(association.group(2), association.group(1), association.group(3))
                                            .name()));
        }
        Matcher qos = QOS.matcher(line);
        return qos.lookingAt() ? Optional.of(new Credential.Ref(Credential.QOS, qos.group(1))) : Optional.empty();
    }
}
