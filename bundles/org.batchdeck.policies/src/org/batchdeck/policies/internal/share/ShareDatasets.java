package org.batchdeck.policies.internal.share;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The datasets {@code fairshare} and {@code fairshare-tree}. */
public final class ShareDatasets {
    public static final String TABLE = "fairshare";
    public static final String TREE = "fairshare-tree";
    /** The preset with a column for each window. */
    public static final String WINDOWS = "Windows";

    private static final int FACTOR_DECIMALS = 6;
    private static final String OTHER = "other";
    private static final Parameter KIND = new Parameter(
            "kind",
            "Only accounts, users, or the other credentials.",
            "all",
            List.of("all", Credential.ACCOUNT, Credential.USER, OTHER));

    private ShareDatasets() {}

    abstract static class Shares extends LiveDataset<ShareRow> {
        @Override
        public Set<Part<?>> parts() {
            return Set.of(Part.SHARES);
        }

        @Override
        public List<Preset> presets() {
            return List.of(
                    Preset.of("Summary", "shares target usage gap core-hours factor"),
                    Preset.of(WINDOWS, "target usage window-*"));
        }

        @Override
        protected List<Field<ShareRow>> fields() {
            return List.of(
                    holder(),
                    Field.of(
                            "kind",
                            "Kind",
                            Unit.TEXT,
                            row -> row.share().holder().kind()),
                    Field.of(
                            "name",
                            "Name",
                            Unit.TEXT,
                            row -> row.share().holder().name()),
                    Field.of("account", "Account", Unit.TEXT, row -> row.share().account()),
                    Field.of(
                            "shares",
                            "Shares",
                            Unit.DECIMAL,
                            row -> finite(row.share().shares()) instanceof Double shares
                                    ? new BigDecimal(BigDecimal.valueOf(shares)
                                            .setScale(2, RoundingMode.HALF_UP)
                                            .stripTrailingZeros()
                                            .toPlainString())
                                    : null),
                    Field.of(
                            "target",
                            "Target",
                            Unit.RATIO,
                            row -> finite(row.share().target())),
                    Field.of(
                            "usage",
                            "Usage",
                            Unit.RATIO,
                            row -> finite(row.share().usage())),
                    Field.of("gap", "Target − usage", Unit.RATIO, row -> finite(row.gap())),
                    Field.<ShareRow>of(
                                    "core-hours",
                                    "Core-hours, decayed",
                                    Unit.HOURS,
                                    row -> finite(row.share().coreSeconds()) instanceof Double seconds
                                            ? seconds / 3600
                                            : null)
                            .notAdditive(),
                    Field.of(
                            "factor",
                            "Factor",
                            Unit.DECIMAL,
                            row -> exact(row.share().factor())),
                    Field.of(
                            "level",
                            "Level",
                            Unit.DECIMAL,
                            row -> exact(row.share().level())));
        }

        @Override
        protected List<Field<ShareRow>> fields(List<ShareRow> rows, Request request) {
            int depth = rows.stream()
                    .mapToInt(row -> row.share().windows().size())
                    .max()
                    .orElse(0);
            return Stream.concat(
                            fields().stream(),
                            IntStream.range(0, depth)
                                    .mapToObj(window -> Field.<ShareRow>of(
                                            "window-" + window,
                                            window == 0 ? "This window" : window + " back",
                                            Unit.RATIO,
                                            row -> window
                                                            < row.share()
                                                                    .windows()
                                                                    .size()
                                                    ? finite(row.share()
                                                            .windows()
                                                            .get(window))
                                                    : null)))
                    .toList();
        }

        protected Field<ShareRow> holder() {
            return Field.of("holder", "Credential", Unit.TEXT, ShareRow::label);
        }

        /** Fair Tree's level is infinite for one that has used nothing, which no export can hold. */
        private static @Nullable Double finite(@Nullable Double value) {
            return value != null && Double.isFinite(value) ? value : null;
        }

        private static @Nullable BigDecimal exact(@Nullable Double value) {
            return finite(value) instanceof Double known
                    ? BigDecimal.valueOf(known).setScale(FACTOR_DECIMALS, RoundingMode.HALF_UP)
                    : null;
        }
    }

    @Component(service = Dataset.class)
    public static final class Flat extends Shares {
        @Override
        public String id() {
            return TABLE;
        }

        @Override
        public String description() {
            return "Each credential's fair-share target, usage and factor, and its usage in each window.";
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(KIND);
        }

        @Override
        protected List<ShareRow> rows(Snapshot snapshot, Request oneCluster) {
            String kind = KIND.in(oneCluster);
            return ShareRow.flat(snapshot.get(Part.SHARES)).stream()
                    .filter(row -> kind.equals(KIND.fallback())
                            || kind.equals(sortOf(row.share().holder().kind())))
                    .toList();
        }

        private static String sortOf(String kind) {
            return KIND.choices().contains(kind) ? kind : OTHER;
        }
    }

    @Component(service = Dataset.class)
    public static final class Tree extends Shares {
        @Override
        public String id() {
            return TREE;
        }

        @Override
        public String rowsOf() {
            return TABLE;
        }

        @Override
        public String description() {
            return "Fair share, with each credential under its account.";
        }

        @Override
        protected Field<ShareRow> holder() {
            return super.holder().folding();
        }

        @Override
        protected List<ShareRow> rows(Snapshot snapshot, Request oneCluster) {
            return ShareRow.tree(snapshot.get(Part.SHARES));
        }
    }
}
