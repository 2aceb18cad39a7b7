package org.batchdeck.connector.slurm.internal.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.change.Effects;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.config.FileEdit;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;

/** Plans an edit: the check of the patched configuration, the live commands, the files, and a reconfigure if that is needed. */
public final class EditPlans {
    private static final String LOST = "This is lost at Slurm's next reconfigure or restart";

    private final Site site;
    private final Edit edit;
    private final List<String> items;
    private final List<Plan.Step> steps;
    private final List<String> warnings;
    private final boolean needsFile;

    private EditPlans(Site site, Edit edit) {
        this.site = site;
        this.edit = edit;
        items = edit.action().items();
        steps = new ArrayList<>(edit.commands());
        warnings = new ArrayList<>(edit.warnings());
        needsFile = !Set.of(Key.Route.LIVE).containsAll(edit.routes());
    }

    public static Plan of(Site site, EditAction action, Snapshot before, Earlier earlier) {
        Edit edit = !(action.schema().kind() instanceof Equipment kind)
                ? PolicyEdit.of(site, action, before)
                : switch (kind) {
                    case NODE -> new NodeEdit(site, action, before, earlier);
                    case QUEUE -> new PartitionEdit(site, action, before);
                    case SCHEDULER -> new ControllerEdit(ControllerKeys.ALL, site, action, before);
                };
        return new EditPlans(site, edit).plan(before, earlier);
    }

    /** A plain reconfigure, with what it would discard, or refused if it would stop the controller. */
    public static Plan reconfiguring(Site site, Plan plain, Earlier earlier) {
        Reconfiguring reconfiguring;
        try {
            reconfiguring = new Reconfiguring(
                    site, site.conf(earlier.patch()), site.nodes().get());
        } catch (Fault unread) {
            return plain;
        }
        return reconfiguring
                .hazard()
                .map(why -> new Plan(List.of(), List.of(), Map.of(Control.SCHEDULER, why)))
                .orElseGet(() -> new Plan(
                        plain.steps(),
                        Stream.concat(plain.warnings().stream(), reconfiguring.warnings(Set.of()).stream())
                                .toList(),
                        plain.refused(),
                        new Effects(List.of(), false, Map.of(), Effects.Reload.NOW, null, List.of())));
    }

    private Plan plan(Snapshot before, Earlier earlier) {
        if (edit.filed().isEmpty()) {
            return planned(List.of(), false, Map.of());
        }
        SlurmConf conf;
        Map<String, Set<String>> lacking;
        List<FileEdit> edits;
        try {
            conf = site.conf(earlier.patch());
            lacking = edit.file(conf);
            edits = conf.edits();
            new PartitionLines(conf, before.find(Part.NODES).orElse(List.of()))
                    .hazard()
                    .ifPresent(why -> {
                        throw Fault.failed(why);
                    });
        } catch (Fault unfit) {
            if (needsFile) {
                return refused("Slurm takes this only from slurm.conf. " + unfit.sentence(), List.of());
            }
            warnings.add(LOST + ", unless slurm.conf says the same. There is no patch: " + unfit.sentence());
            return planned(
                    List.of(), false, items.stream().collect(Collectors.toMap(item -> item, item -> edit.filed())));
        }
        Optional<String> hazard = edit.hazard(conf);
        if (hazard.isPresent()) {
            return refused(hazard.get(), List.of());
        }
        if (edit.isPassing() && !edits.isEmpty()) {
            warnings.add("This lasts until Slurm's next "
                    + (site.setting("ReconfigFlags").matches(".*KeepPart(Info|State).*") ? "" : "reconfigure or ")
                    + "restart, which takes the state from slurm.conf.");
            return planned(List.of(), false, lacking);
        }
        return filing(conf, edits, lacking);
    }

    private Plan filing(SlurmConf conf, List<FileEdit> edits, Map<String, Set<String>> lacking) {
        Optional<String> unwritten =
                edits.isEmpty() ? Optional.empty() : site.files().whyNotWritten(conf.whole());
        if (unwritten.isPresent() && needsFile) {
            return refused(
                    "Slurm takes this only from slurm.conf: apply the patch, then "
                            + (edit.routes().contains(Key.Route.RESTART) ? "restart. " : "reconfigure. ")
                            + unwritten.get(),
                    edits);
        }
        if (unwritten.isPresent()) {
            warnings.add(LOST + ", unless the patch is applied. " + unwritten.get());
            return planned(edits, false, lacking);
        }
        if (!edits.isEmpty()) {
            steps.addFirst(site.files().check(conf.whole(), "SLURM_CONF", "scontrol", "ping", items));
            edits.forEach(one -> steps.add(site.files().replace(one, items)));
            warnOfCopies(conf);
        }
        // The restart applies the rest too, and a reconfigure before it would fail, or take up a plugin by half.
        if (edit.routes().contains(Key.Route.RECONFIGURE) && !edit.routes().contains(Key.Route.RESTART)) {
            Reconfiguring reconfiguring =
                    new Reconfiguring(site, conf, site.nodes().get());
            Optional<String> hazard = reconfiguring.hazard();
            if (hazard.isPresent()) {
                return refused(hazard.get(), edits);
            }
            warnings.addAll(reconfiguring.warnings(edit.filed()));
            steps.add(site.scontrol(items, List.of("reconfigure")));
        }
        return steps.isEmpty()
                ? refused("slurm.conf says so already, and the controller awaits a restart.", edits)
                : planned(edits, true, needsFile ? Map.of() : lacking);
    }

    private void warnOfCopies(SlurmConf conf) {
        String here = site.files().host();
        if (Stream.of("SlurmctldHost", "ControlMachine")
                .flatMap(key -> conf.ofKind(key).stream().flatMap(place -> place.line().value(key).stream()))
                .noneMatch(host -> host.split("[.(]", 2)[0].equals(here))) {
            warnings.add("The file is edited on " + here
                    + ", which is no controller. Unless they share its folder, copy it there.");
        }
    }

    private Plan planned(List<FileEdit> edits, boolean written, Map<String, Set<String>> fleeting) {
        Effects.Reload reload = edit.routes().contains(Key.Route.RESTART)
                ? Effects.Reload.AT_RESTART
                : edit.routes().contains(Key.Route.RECONFIGURE) ? Effects.Reload.NOW : Effects.Reload.NONE;
        return new Plan(
                List.copyOf(steps),
                List.copyOf(warnings),
                Map.of(),
                new Effects(edits, written, fleeting, reload, edit.action(), edit.alsoUndoing()));
    }

    private Plan refused(String why, List<FileEdit> offered) {
        return new Plan(
                List.of(),
                edit.warnings(),
                items.stream().collect(Collectors.toMap(item -> item, item -> why)),
                new Effects(offered, false, Map.of(), Effects.Reload.NONE, null, List.of()));
    }
}
