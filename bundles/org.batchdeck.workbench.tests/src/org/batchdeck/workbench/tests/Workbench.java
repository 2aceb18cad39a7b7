package org.batchdeck.workbench.tests;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.command.Desktop;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestWatcher;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** The real workbench, started once for all tests on a thread of its own, and worked through SWT events. */
final class Workbench implements BeforeAllCallback, AfterEachCallback, TestWatcher {
    private static final Logger FAULTS = Logger.getLogger(Fault.class.getName());

    private final ByteArrayOutputStream defects = new ByteArrayOutputStream();
    private final StreamHandler log = new StreamHandler(defects, new SimpleFormatter());
    private Running running;

    private record Running(Thread thread, Display display, Shell window, Path folder) implements AutoCloseable {
        @Override
        public void close() throws InterruptedException {
            // A failed test may have left changes queued, about which closing would ask.
            service(Clusters.class).names().forEach(service(Changes.class)::dropQueue);
            display.asyncExec(window::close);
            thread.join(30_000);
            if (thread.isAlive()) {
                throw new AssertionError("The workbench did not stop");
            }
        }
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        FAULTS.addHandler(log);
        running = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(Running.class, key -> start(), Running.class);
    }

    /** An exception in a listener or in the background fails the test, even if the screen looks right. */
    @Override
    public void afterEach(ExtensionContext context) {
        log.flush();
        String logged = defects.toString(StandardCharsets.UTF_8);
        defects.reset();
        Assertions.assertEquals("", logged);
    }

    @Override
    public void testFailed(ExtensionContext context, Throwable cause) {
        screenshot("failed-" + context.getRequiredTestMethod().getName());
        ui(() -> {
            Stream.of(running.window().getShells()).forEach(Shell::dispose);
            return true;
        });
    }

    /** For the tests' own files. */
    Path folder() {
        return running.folder();
    }

    /** Waits until the probe, run on the UI thread, gives something other than null or false. */
    <T> T await(String what, Supplier<T> probe) {
        return poll(what, () -> ui(probe));
    }

    <T> T ui(Supplier<T> work) {
        return running.display().syncCall(work::get);
    }

    <T extends Control> T find(Class<T> type, String what, Predicate<T> wanted) {
        return await(what, () -> visible(type).filter(wanted).findFirst().orElse(null));
    }

    Chip chip(String text) {
        return find(Chip.class, text, chip -> chip.text().equals(text));
    }

    /** A value on the Overview or in Details, by "section/subject/label". */
    Chip figure(String path) {
        return find(Chip.class, path, chip -> path.equals(chip.getData("figure")));
    }

    void press(Chip chip) {
        running.display().syncExec(chip::press);
    }

    /** Waits for a label, message or report that holds this text. */
    void sees(String text) {
        await(
                text,
                () -> visible(Control.class).anyMatch(control -> switch (control) {
                    case Chip chip -> chip.text().contains(text);
                    case Label label -> label.getText().contains(text);
                    case Text field -> field.getText().contains(text);
                    default -> false;
                }));
    }

    void menu(String... path) {
        running.display().syncExec(() -> choose(running.window().getMenuBar(), List.of(path)));
    }

    /** Opens a chip's menu, and chooses from it. */
    void dropDown(Chip chip, String... path) {
        CompletableFuture<Menu> opened = new CompletableFuture<>();
        Listener capture = event -> {
            if (event.widget instanceof Menu menu) {
                opened.complete(menu);
            }
        };
        running.display().syncExec(() -> {
            running.display().addFilter(SWT.Show, capture);
            chip.press();
        });
        Menu menu = poll("a menu", () -> opened.getNow(null));
        running.display().syncExec(() -> {
            running.display().removeFilter(SWT.Show, capture);
            choose(menu, List.of(path));
            menu.setVisible(false);
        });
    }

    void fill(String field, Object value) {
        Control entry = find(Control.class, "field " + field, control -> field.equals(control.getData("id")));
        running.display().syncExec(() -> {
            if (entry instanceof Combo combo) {
                combo.setText(value.toString());
            } else {
                ((Text) entry).setText(value.toString());
            }
        });
    }

    void button(String label) {
        send(
                find(Button.class, label, button -> button.getText().equals(label) && button.isEnabled()),
                SWT.Selection,
                event -> {});
    }

    void filter(String text) {
        Text line = find(Text.class, "the filter line", field -> (field.getStyle() & SWT.SEARCH) != 0);
        running.display().syncExec(() -> line.setText(text));
    }

    NatTable table() {
        return find(NatTable.class, "a table", table -> table.getRowCount() > 1);
    }

    /** The rows on the screen, by their columns' headings. For the UI thread. */
    static List<Map<Object, Object>> rowsOf(NatTable table) {
        return IntStream.range(1, table.getRowCount())
                .mapToObj(row -> {
                    Map<Object, Object> cells = new HashMap<>();
                    IntStream.range(0, table.getColumnCount())
                            .forEach(column -> cells.put(
                                    table.getDataValueByPosition(column, 0),
                                    table.getDataValueByPosition(column, row)));
                    return cells;
                })
                .toList();
    }

    void click(NatTable table, int column, int row) {
        await("the cell", () -> table.getBoundsByPosition(column, row));
        for (int type : new int[] {SWT.MouseDown, SWT.MouseUp}) {
            send(table, type, event -> {
                Rectangle cell = table.getBoundsByPosition(column, row);
                event.x = cell.x + cell.width / 2;
                event.y = cell.y + cell.height / 2;
                event.button = 1;
            });
        }
    }

    void send(Control control, int type, Consumer<Event> fill) {
        running.display().syncExec(() -> {
            Event event = new Event();
            fill.accept(event);
            control.notifyListeners(type, event);
        });
    }

    Chip picker() {
        return find(
                Chip.class,
                "the picker",
                chip -> "picker".equals(chip.getData("id")) && chip.getShell() == running.window());
    }

    static <T> T service(Class<T> type) {
        BundleContext context = FrameworkUtil.getBundle(type).getBundleContext();
        return context.getService(context.getServiceReference(type));
    }

    void switchTo(String cluster) {
        dropDown(picker(), cluster);
        await("cluster " + cluster, () -> running.window().getText().startsWith(cluster + " "));
    }

    /** Saves the screen under target/screenshots, for people to look at. */
    ImageData screenshot(String name) {
        ImageLoader picture = new ImageLoader();
        picture.data = new ImageData[] {
            ui(() -> {
                running.display().update();
                GC gc = new GC(running.display());
                Image image = new Image(
                        running.display(),
                        running.display().getBounds().width,
                        running.display().getBounds().height);
                gc.copyArea(image, 0, 0);
                gc.dispose();
                ImageData data = image.getImageData();
                image.dispose();
                return data;
            })
        };
        File file = new File("target/screenshots", name + ".png");
        file.getParentFile().mkdirs();
        picture.save(file.getPath(), SWT.IMAGE_PNG);
        return picture.data[0];
    }

    private <T> Stream<T> visible(Class<T> type) {
        return Stream.of(running.display().getShells())
                .flatMap(Workbench::within)
                .filter(type::isInstance)
                .map(type::cast);
    }

    private static Stream<Control> within(Control control) {
        Stream<Control> children =
                control instanceof Composite composite ? Stream.of(composite.getChildren()) : Stream.empty();
        return control.isVisible()
                ? Stream.concat(Stream.of(control), children.flatMap(Workbench::within))
                : Stream.empty();
    }

    private static void choose(Menu menu, List<String> path) {
        MenuItem item = Stream.of(menu.getItems())
                .filter(candidate -> candidate.getText().replace("&", "").startsWith(path.getFirst()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No menu item " + path));
        if (path.size() > 1) {
            // e4 fills a menu when it shows.
            item.getMenu().notifyListeners(SWT.Show, new Event());
            choose(item.getMenu(), path.subList(1, path.size()));
            item.getMenu().notifyListeners(SWT.Hide, new Event());
        } else {
            item.setSelection((item.getStyle() & SWT.RADIO) != 0 || !item.getSelection());
            item.notifyListeners(SWT.Selection, new Event());
        }
    }

    private static Running start() {
        Path folder = Path.of("target", "run-" + System.currentTimeMillis()).toAbsolutePath();
        BundleContext context = FrameworkUtil.getBundle(Home.class).getBundleContext();
        context.registerService(Home.class, Home.open(folder.resolve("home")), null);
        Desktop desktop = context.getService(poll("the desktop", () -> context.getServiceReference(Desktop.class)));
        Thread thread = Thread.ofPlatform().name("ui").start(() -> desktop.open("demo", ZoneId.of("UTC")));
        Display display = poll("a display", () -> Display.findDisplay(thread));
        Shell window = poll(
                "the window",
                () -> display.syncCall(() -> Stream.of(display.getShells())
                        .filter(shell -> shell.isVisible() && shell.getText().endsWith("Batchdeck"))
                        .findFirst()
                        .orElse(null)));
        return new Running(thread, display, window, folder);
    }

    static <T> T poll(String what, Supplier<T> probe) {
        RuntimeException last = null;
        for (int tries = 0; tries < 1000; tries++) {
            try {
                T value = probe.get();
                if (value != null && !Boolean.FALSE.equals(value)) {
                    return value;
                }
            } catch (RuntimeException halfDrawn) {
                last = halfDrawn;
            }
            LockSupport.parkNanos(40_000_000);
        }
        throw new AssertionError("Gave up waiting for " + what, last);
    }
}
