package org.batchdeck.workload.internal.submit;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Outline;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.transport.Transport;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The outlines in all three places. Saving or removing a local one is done at once, as it touches no cluster; for the
 * others, these give the action that does it.
 */
@Component(service = Outlines.class)
public final class Outlines {
    private static final String PERSONAL_FOLDER = "~/.batchdeck/outlines";

    private final Home home;
    private final Documents documents;

    /** @param gaps a notice for each place that could not be read */
    public record Listing(List<OutlineFile> files, List<Notice> gaps) {}

    @Activate
    public Outlines(@Reference Home home, @Reference Documents documents) {
        this.home = home;
        this.documents = documents;
    }

    public static List<Place> places(Cluster cluster) {
        return cluster.machine().isPresent() ? List.of(Place.values()) : List.of(Place.LOCAL);
    }

    public Listing list(Cluster cluster) {
        List<OutlineFile> files = new ArrayList<>();
        List<Notice> gaps = new ArrayList<>();
        for (Place place : places(cluster)) {
            try {
                files.addAll(list(cluster, place));
            } catch (Fault fault) {
                gaps.add(new Notice(
                        Notice.Kind.PARTIAL, "The " + place.id() + " outlines are missing. " + fault.sentence()));
            }
        }
        files.sort(Comparator.comparing(file -> file.name().toString(), NaturalOrder::compare));
        return new Listing(files, gaps);
    }

    /** @param written with its place, or without if only one has that name */
    public OutlineFile find(Cluster cluster, String written) {
        OutlineName wanted = OutlineName.parse(written);
        Listing all = written.contains("/") ? new Listing(list(cluster, wanted.place()), List.of()) : list(cluster);
        List<OutlineFile> found = all.files.stream()
                .filter(file -> file.name().name().equals(wanted.name()))
                .toList();
        if (found.size() > 1) {
            throw Fault.badInput(
                    "Several outlines have that name, so say which: " + String.join(", ", names(found)) + ".");
        }
        return found.stream()
                .findFirst()
                .orElseThrow(() -> all.gaps.isEmpty()
                        ? Fault.unknown("outline", written, names(all.files))
                        : Fault.failed(all.gaps.getFirst().sentence()));
    }

    public Optional<OutlineFile> existing(Cluster cluster, OutlineName name) {
        return list(cluster, name.place()).stream()
                .filter(file -> file.name().equals(name))
                .findFirst();
    }

    /** @throws Fault when a value is wrong, or there is none */
    public static Outline<JobSetting> of(Map<JobSetting, String> typed, ZonedDateTime now) {
        Settings.typed(typed, now);
        Outline<JobSetting> outline =
                new Outline<>(Home.person(), now.toInstant().truncatedTo(ChronoUnit.SECONDS), typed);
        if (outline.typed().isEmpty()) {
            throw Fault.badInput("An outline needs at least one value.");
        }
        return outline;
    }

    /** @param content null to remove it */
    public void changeLocal(OutlineName name, @Nullable Outline<JobSetting> content) {
        Path file = localFolder().resolve(name.file());
        try {
            if (content == null) {
                Files.delete(file);
            } else {
                byte[] text = content.text().getBytes(StandardCharsets.UTF_8);
                WholeFile.write(file, out -> out.write(text));
            }
        } catch (IOException e) {
            throw Fault.failed(file + " cannot be removed", e);
        }
    }

    /** @param content null to remove it */
    public Action changeOnCluster(Cluster cluster, OutlineName name, @Nullable Outline<JobSetting> content) {
        return OutlineAction.on(shelf(cluster, name.place()), name, content);
    }

    /** Saves a shared outline in another folder, and makes that the cluster's. */
    public List<Action> savingIn(Cluster cluster, SharedFolder folder, OutlineName name, Outline<JobSetting> content) {
        return List.of(
                OutlineAction.on(new Shelf(Place.SHARED, folder.path(), machine(cluster)), name, content),
                choosing(cluster, folder));
    }

    public SharedFolder sharedFolder(Cluster cluster) {
        return document(cluster).read();
    }

    public Action choosing(Cluster cluster, SharedFolder folder) {
        machine(cluster);
        return new SharedFolder.Choice(document(cluster), folder, List.of(folder.path()));
    }

    private List<OutlineFile> list(Cluster cluster, Place place) {
        if (place != Place.LOCAL) {
            return shelf(cluster, place).list();
        }
        try (Stream<Path> files = Files.list(localFolder())) {
            return files.flatMap(file -> OutlineName.ofFile(place, String.valueOf(file.getFileName())).stream())
                    .map(this::readLocal)
                    .toList();
        } catch (IOException e) {
            throw Fault.failed(localFolder() + " cannot be read", e);
        }
    }

    private OutlineFile readLocal(OutlineName name) {
        try {
            return OutlineFile.of(name, null, Files.readString(localFolder().resolve(name.file())));
        } catch (IOException e) {
            return new OutlineFile(
                    name, null, null, Fault.failed("It cannot be read", e).sentence());
        }
    }

    private Shelf shelf(Cluster cluster, Place place) {
        Transport machine = machine(cluster);
        return new Shelf(
                place,
                place == Place.SHARED ? sharedFolder(cluster).path() : ClusterPaths.absolute(PERSONAL_FOLDER, machine),
                machine);
    }

    private static Transport machine(Cluster cluster) {
        return cluster.machine()
                .orElseThrow(() -> Fault.badInput("Cluster " + cluster.name()
                        + " has no machine to keep files on, so its outlines can only be local."));
    }

    private Document<SharedFolder> document(Cluster cluster) {
        return documents.open(cluster.name(), "shared-outlines", SharedFolder.class, 1, SharedFolder.USUAL);
    }

    private Path localFolder() {
        return home.folder("outlines");
    }

    private static List<String> names(List<OutlineFile> files) {
        return files.stream().map(file -> file.name().toString()).toList();
    }
}
