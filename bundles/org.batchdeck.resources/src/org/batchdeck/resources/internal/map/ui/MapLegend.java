package org.batchdeck.resources.internal.map.ui;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Palette;
import org.batchdeck.resources.internal.map.Scale;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;

/** For the core and the rim, each value with its nodes and cores. Pressing one switches its nodes off and on. */
final class MapLegend {
    private static final int LONGEST_LABEL = 44;

    private final Look look;
    private final Composite frame;
    private final Easel easel;
    private final Runnable toggled;
    private final Set<Key> off = new HashSet<>();
    private final Map<Key, Chip> chips = new LinkedHashMap<>();
    private final List<Image> samples = new ArrayList<>();
    private List<Section> sections = List.of();
    private Palette palette;

    /** The classes of the core or the rim. */
    record Section(boolean isRim, Column column, List<Scale.Tally> tallies) {
        String title() {
            return (isRim ? "Rim: " : "Core: ") + column.label();
        }
    }

    private record Key(boolean isRim, String attribute, String value) {
        Key(Section section, Scale.Tally tally) {
            this(section.isRim(), section.column().id(), tally.shade().label());
        }
    }

    MapLegend(Composite parent, Look look, Runnable toggled) {
        this.look = look;
        this.toggled = toggled;
        palette = look.palette();
        frame = Grids.wide(Grids.grid(parent, 2, 6, 4));
        easel = new Easel(frame, look);
        frame.addListener(SWT.Dispose, event -> samples.forEach(Image::dispose));
        frame.addListener(SWT.Paint, event -> {
            if (palette != look.palette()) {
                dress();
            }
        });
    }

    static String words(Scale.Tally tally) {
        String label = tally.shade().label();
        return (label.length() > LONGEST_LABEL ? label.substring(0, LONGEST_LABEL) + "…" : label) + "  ("
                + Unit.COUNT.format(tally.nodes().cardinality(), ZoneOffset.UTC) + " · "
                + Unit.COUNT.format(tally.cores(), ZoneOffset.UTC) + ")";
    }

    List<Section> sections() {
        return sections;
    }

    /** The chips stay while the values do, so that a refresh keeps the focus. */
    void show(List<Section> next) {
        sections = next;
        List<Key> keys = next.stream()
                .flatMap(section -> section.tallies().stream().map(tally -> new Key(section, tally)))
                .toList();
        if (!keys.equals(List.copyOf(chips.keySet()))) {
            Grids.empty(frame);
            chips.clear();
            next.forEach(this::add);
        }
        dress();
        frame.getParent().layout(true, true);
    }

    boolean isOff(Section section, Scale.Tally tally) {
        return off.contains(new Key(section, tally));
    }

    BitSet nodesOff() {
        BitSet nodes = new BitSet();
        sections.forEach(section -> section.tallies().stream()
                .filter(tally -> isOff(section, tally))
                .forEach(tally -> nodes.or(tally.nodes())));
        return nodes;
    }

    private void add(Section section) {
        Composite title = Grids.grid(frame, 1, 0, 0);
        GridDataFactory.fillDefaults().applyTo(title);
        Chip.text(title, look, section.title() + "   ").face(Face.SMALL);
        if (frame.getChildren().length == 1) {
            Chip.text(title, look, "(nodes · cores)   ").face(Face.SMALL).ink(Ink.MUTED);
        }
        Composite row = Grids.wide(new Composite(frame, SWT.NONE));
        ((GridData) row.getLayoutData()).verticalAlignment = SWT.TOP;
        RowLayoutFactory.fillDefaults().spacing(2).center(true).applyTo(row);

        for (Scale.Tally tally : section.tallies()) {
            Key key = new Key(section, tally);
            chips.put(key, Chip.text(row, look, "").face(Face.SMALL).action(() -> {
                if (!off.remove(key)) {
                    off.add(key);
                }
                toggled.run();
            }));
        }
    }

    private void dress() {
        List<Image> old = List.copyOf(samples);
        samples.clear();
        palette = look.palette();
        for (Section section : sections) {
            for (Scale.Tally tally : section.tallies()) {
                samples.add(easel.sample(tally.shade(), section.isRim(), isOff(section, tally)));
                Objects.requireNonNull(chips.get(new Key(section, tally)))
                        .icon(samples.getLast())
                        .text(words(tally) + (isOff(section, tally) ? " off    " : "    "))
                        .ink(isOff(section, tally) ? Ink.MUTED : Ink.TEXT);
            }
        }
        old.forEach(Image::dispose);
    }
}
