package org.batchdeck.ui;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** A view's frame: its content with any notices above it, or else what stands in for it while loading or failed. */
public final class Pane {
    private final Desk desk;
    private final Composite frame;
    private final Composite banner;
    private final Composite stack;
    private final StackLayout layout = new StackLayout();
    private final Placeholder placeholder;
    private final Composite content;
    private List<Notice> notices = List.of();

    public Pane(Composite parent, Desk desk) {
        this.desk = desk;
        frame = Grids.grid(parent, 1, 0, 0);
        frame.setData(Pane.class.getName(), this);
        banner = Grids.wide(Look.on(Ink.CAUTION, Grids.grid(frame, 2, 6, 4)));
        Grids.show(banner, false);
        stack = Grids.filling(new Composite(frame, SWT.NONE));
        stack.setLayout(layout);
        placeholder = new Placeholder(stack, desk.look());
        content = new Composite(stack, SWT.NONE);
        content.setLayout(new FillLayout());
    }

    public Control control() {
        return frame;
    }

    /** The parent for the view's one content control. */
    public Composite content() {
        return content;
    }

    /**
     * Feeds the content.
     *
     * @param noticesOf what must be said about the data
     */
    public <T> Feed<T> feed(
            Set<Part<?>> parts, Function<Cluster, T> reader, Function<T, List<Notice>> noticesOf, Consumer<T> show) {
        return new Feed<>(desk, frame, parts, reader, new Feed.Receiver<>() {
            @Override
            public void loading() {
                instead()
                        .say(
                                Tone.WAITING,
                                "Loading",
                                "Reading " + (parts.isEmpty() ? "the history of " : "")
                                        + desk.cluster().name() + "…");
            }

            @Override
            public void show(T data) {
                display(content, noticesOf.apply(data));
                show.accept(data);
            }

            @Override
            public boolean takesKept() {
                return true;
            }

            @Override
            public void showKept(T data, List<Notice> stale) {
                display(
                        content,
                        Stream.concat(stale.stream(), noticesOf.apply(data).stream())
                                .distinct()
                                .toList());
                show.accept(data);
            }

            @Override
            public void failed(Fault fault) {
                if (!parts.isEmpty() && desk.cluster().profile().scheduler() == null) {
                    instead()
                            .say(
                                    Tone.NEUTRAL,
                                    "Nothing to watch",
                                    fault.sentence()
                                            + " Its past is under Statistics; Cluster > Add Cluster gives it a scheduler.");
                } else {
                    instead()
                            .say(Tone.BAD, "This cannot be shown", fault.sentence())
                            .offer("Try again", () -> {
                                loading();
                                desk.cluster().refresh();
                                desk.announce(Desk.Change.DATA);
                            });
                }
            }
        });
    }

    /** Shows content that no feed brings. */
    public void show(List<Notice> said) {
        display(content, said);
    }

    /** Hides the content until the next data arrives, and gives what stands in for it. */
    public Placeholder instead() {
        display(placeholder.control(), List.of());
        return placeholder;
    }

    private void display(Control top, List<Notice> all) {
        if (layout.topControl != top) {
            layout.topControl = top;
            stack.layout();
        }
        // The window marks a demo once, for all views.
        List<Notice> wanted = all.stream()
                .filter(notice -> notice.kind() != Notice.Kind.DEMO && !isSaidAround(notice))
                .toList();
        if (!wanted.equals(notices)) {
            notices = wanted;
            Grids.empty(banner);
            for (Notice notice : wanted) {
                Chip.text(banner, desk.look(), "").tone(Tone.WARNING);
                Grids.wide(desk.look().paragraph(banner, Ink.TEXT, notice.sentence()));
            }
            Grids.show(banner, !wanted.isEmpty());
            frame.layout(true, true);
        }
    }

    /** An editor's page need not repeat what stands above the whole editor. */
    private boolean isSaidAround(Notice notice) {
        return Stream.iterate(frame.getParent(), Objects::nonNull, Composite::getParent)
                .anyMatch(outer ->
                        outer.getData(Pane.class.getName()) instanceof Pane pane && pane.notices.contains(notice));
    }
}
