package org.batchdeck.policies.internal.trial;

import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** A {@link TrialTable} as a dataset. Those that are read with the same parameters share their runs. */
public abstract class TrialDataset implements Dataset {
    private final Trials trials;
    private final TrialTable table;

    /** The dataset {@code simulation}. */
    @Component(service = Dataset.class)
    public static final class OfMetrics extends TrialDataset {
        @Activate
        public OfMetrics(@Reference Trials trials) {
            super(trials, TrialTable.METRICS);
        }
    }

    /** The dataset {@code what-if}. */
    @Component(service = Dataset.class)
    public static final class OfComparison extends TrialDataset {
        @Activate
        public OfComparison(@Reference Trials trials) {
            super(trials, TrialTable.COMPARISON);
        }
    }

    /** The dataset {@code what-if-winners}. */
    @Component(service = Dataset.class)
    public static final class OfWinners extends TrialDataset {
        @Activate
        public OfWinners(@Reference Trials trials) {
            super(trials, TrialTable.WINNERS);
        }
    }

    /** The dataset {@code what-if-fidelity}. */
    @Component(service = Dataset.class)
    public static final class OfFidelity extends TrialDataset {
        @Activate
        public OfFidelity(@Reference Trials trials) {
            super(trials, TrialTable.FIDELITY);
        }
    }

    /** The dataset {@code what-if-unmodelled}. */
    @Component(service = Dataset.class)
    public static final class OfUnmodelled extends TrialDataset {
        @Activate
        public OfUnmodelled(@Reference Trials trials) {
            super(trials, TrialTable.UNMODELLED);
        }
    }

    /** The dataset {@code what-if-series}. */
    @Component(service = Dataset.class)
    public static final class OfSeries extends TrialDataset {
        @Activate
        public OfSeries(@Reference Trials trials) {
            super(trials, TrialTable.SERIES);
        }
    }

    /** The dataset {@code what-if-sweep}. */
    @Component(service = Dataset.class)
    public static final class OfSweep extends TrialDataset {
        @Activate
        public OfSweep(@Reference Trials trials) {
            super(trials, TrialTable.SWEEP);
        }
    }

    /** The dataset {@code what-if-edits}. */
    @Component(service = Dataset.class)
    public static final class OfEdits extends TrialDataset {
        @Activate
        public OfEdits(@Reference Trials trials) {
            super(trials, TrialTable.EDITS);
        }
    }

    /** The dataset {@code what-if-settings}. */
    @Component(service = Dataset.class)
    public static final class OfSettings extends TrialDataset {
        @Activate
        public OfSettings(@Reference Trials trials) {
            super(trials, TrialTable.SETTINGS);
        }
    }

    TrialDataset(Trials trials, TrialTable table) {
        this.trials = trials;
        this.table = table;
    }

    @Override
    public String id() {
        return table.dataset();
    }

    @Override
    public String description() {
        return table.description();
    }

    @Override
    public List<Parameter> parameters() {
        List<Parameter> own = switch (table) {
            case WINNERS -> List.of(Winners.BY);
            case SWEEP -> List.of(Sweep.VARY, Sweep.GOALS);
            default -> List.of();
        };
        return Stream.concat(Stream.of(TrialOrder.EDIT, TrialOrder.POLICY, TrialOrder.TRACE), own.stream())
                .toList();
    }

    @Override
    public List<Preset> presets() {
        return table.presets();
    }

    @Override
    public Table read(Request request) {
        TrialOrder order = TrialOrder.of(request);
        // Opening a view must not start a long run by itself.
        if (table != TrialTable.SETTINGS && order.lacksPeriod()) {
            throw Fault.badInput("A replay needs a period, such as --from -30d, or a log, with --set trace=FILE.");
        }
        return table.of(trials.open(order, share -> {}));
    }
}
