package org.batchdeck.connector.slurm.internal.sacct;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A column of sacct's output, from any release.
 *
 * @param fact null when no attempt needs it
 */
record SacctField(String title, Kind kind, @Nullable Fact fact) {
    static final SacctField TRAILING = new SacctField("the end of the line", Kind.NOTHING, null);

    private static final Pattern DECORATION = Pattern.compile("%-?\\d*|[^\\p{L}\\p{N}]");
    private static final Map<String, SacctField> KNOWN = Stream.of(
                    Arrays.stream(Fact.values()).map(fact -> new SacctField(fact.title(), fact.kind(), fact)),
                    unused(Kind.TEXT, """
                            AdminComment Comment Constraints Container Extra Licenses StdErr StdIn StdOut SubmitLine
                            SystemComment WCKey"""),
                    unused(Kind.PATH, "WorkDir"),
                    unused(Kind.FIGURE, """
                            AssocID AveCPU AveCPUFreq AveDiskRead AveDiskWrite AvePages AveRSS AveVMSize ConsumedEnergy
                            ConsumedEnergyRaw CPUTime CPUTimeRAW DBIndex DerivedExitCode GID MaxDiskRead MaxDiskReadTask
                            MaxDiskWrite MaxDiskWriteTask MaxPages MaxPagesTask MaxRSSTask MaxVMSize MaxVMSizeTask MinCPU
                            MinCPUTask Planned PlannedCPU PlannedCPURAW Priority QOSRAW ReqNodes ReservationId Reserved
                            Restarts ResvCPU ResvCPURAW SegmentSize SystemCPU UID UserCPU WCKeyID"""),
                    unused(Kind.WORD, """
                            BlockID Exclusive FailedNode Layout MaxDiskReadNode MaxDiskWriteNode MaxPagesNode MaxRSSNode
                            MaxVMSizeNode McsLabel MinCPUNode OriginalSLUID OverSubscribe Reason ReqCPUFreq ReqCPUFreqGov
                            ReqCPUFreqMax ReqCPUFreqMin Reservation SLUID"""),
                    unused(Kind.LIST, """
                            AllocGRES ReqGRES ReqReservation TRESUsageInAve TRESUsageInMax TRESUsageInMaxNode
                            TRESUsageInMaxTask TRESUsageInMin TRESUsageInMinNode TRESUsageInMinTask TRESUsageInTot
                            TRESUsageOutAve TRESUsageOutMax TRESUsageOutMaxNode TRESUsageOutMaxTask TRESUsageOutMin
                            TRESUsageOutMinNode TRESUsageOutMinTask TRESUsageOutTot"""))
            .flatMap(Function.identity())
            .collect(Collectors.toUnmodifiableMap(field -> key(field.title()), Function.identity()));

    /** The field with this name, whatever its letter case, spacing and {@code %width}. */
    static Optional<SacctField> find(String name) {
        return Optional.ofNullable(KNOWN.get(key(name)));
    }

    /** A column of a header, where someone may have added one of their own. */
    static SacctField inHeader(String name) {
        return name.isEmpty() ? TRAILING : find(name).orElseGet(() -> new SacctField(name, Kind.TEXT, null));
    }

    /** A column that the user named. As in sacct, the start of a name will do, if only one field starts so. */
    static SacctField named(String name) {
        return find(name).orElseGet(() -> {
            List<SacctField> begun = KNOWN.values().stream()
                    .filter(field -> key(field.title()).startsWith(key(name)))
                    .toList();
            if (begun.size() != 1) {
                throw Fault.badInput("the column list names " + Words.quote(name)
                        + ", which is not a field of sacct (see sacct --helpformat).");
            }
            return begun.getFirst();
        });
    }

    private static String key(String name) {
        return DECORATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    private static Stream<SacctField> unused(Kind kind, String titles) {
        return Arrays.stream(titles.split("\\s+")).map(title -> new SacctField(title, kind, null));
    }
}
