package org.batchdeck.workload.internal.vacancy;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code start-estimates}. */
@Component(service = Dataset.class)
public final class StartEstimatesDataset extends LiveDataset<Estimate> {
    private static final Parameter CORES =
            new Parameter("cores", "The sizes, such as 8,64; by default 1, 4, 16 and so on.", "", List.of());
    private static final List<JobSetting> SETTINGS = List.of(
            JobSetting.QUEUE,
            JobSetting.DURATION,
            JobSetting.GPUS,
            JobSetting.MEMORY,
            JobSetting.FEATURES,
            JobSetting.HOSTS,
            JobSetting.START,
            JobSetting.RESERVATION);

    @Override
    public String id() {
        return "start-estimates";
    }

    @Override
    public String description() {
        return "When a new job would start behind the eligible ones, by its size, if every job lasts to its limit.";
    }

    @Override
    public List<Parameter> parameters() {
        return Stream.concat(Stream.of(CORES), SETTINGS.stream().map(StartEstimatesDataset::parameter))
                .toList();
    }

    @Override
    public Set<Part<?>> parts() {
        return Estimator.PARTS;
    }

    @Override
    protected List<Field<Estimate>> fields() {
        return Estimate.FIELDS;
    }

    @Override
    protected List<Estimate> rows(Snapshot snapshot, Request oneCluster) {
        ZonedDateTime now = Estimator.present(oneCluster.clusters().getFirst(), snapshot, oneCluster.zone());
        Map<JobSetting, String> typed = SETTINGS.stream()
                .collect(Collectors.toMap(
                        setting -> setting, setting -> parameter(setting).in(oneCluster)));
        List<Integer> sizes = Words.items(CORES.in(oneCluster)).stream()
                .map(size -> Integer.valueOf(JobSetting.CORES.normal(size, now)))
                .distinct()
                .toList();
        return new Estimator(snapshot, Settings.typed(typed, now), now).bySize(sizes);
    }

    private static Parameter parameter(JobSetting setting) {
        return new Parameter(
                setting.id(), setting.description().help(), setting == JobSetting.DURATION ? "1h" : "", List.of());
    }
}
