package org.batchdeck.workbench.internal.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.css.swt.theme.ITheme;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;

/** Chooses between light and dark, for our own painting and for the platform's widgets. */
@SuppressWarnings("restriction") // e4's platform fragments darken the native widgets when they hear its theme event
public final class Themes {
    private static final String KEY = "theme";

    /** What the user can choose. */
    enum Theme {
        SYSTEM("Theme of the System"),
        LIGHT("Light Theme"),
        DARK("Dark Theme");

        private final String label;

        Theme(String label) {
            this.label = label;
        }

        String label() {
            return label;
        }
    }

    private record Announced(String getId, String getLabel) implements ITheme {}

    private final Desk desk;
    private final IEventBroker events;
    private final List<Consumer<Theme>> followers = new ArrayList<>();
    /** Noted before a theme is forced, since the platform then reports the forced one. */
    private boolean systemIsDark;

    private boolean widgetsAreDark;

    Themes(Display display, Desk desk, IEventBroker events) {
        this.desk = desk;
        this.events = events;
        systemIsDark = Display.isSystemDarkTheme();
        widgetsAreDark = systemIsDark;
        apply();
        display.addListener(SWT.Settings, event -> {
            if (chosen() == Theme.SYSTEM) {
                systemIsDark = Display.isSystemDarkTheme();
                desk.look().setDark(systemIsDark);
            }
        });
    }

    Theme chosen() {
        String remembered = desk.memory().get(KEY, "");
        return Stream.of(Theme.values())
                .filter(theme -> theme.name().equalsIgnoreCase(remembered))
                .findFirst()
                .orElse(Theme.SYSTEM);
    }

    void choose(Theme theme) {
        desk.memory().put(KEY, Words.id(theme.name()));
        apply();
        followers.forEach(follower -> follower.accept(theme));
    }

    /** Tells the choice now, and whenever it changes. */
    void follow(Consumer<Theme> follower) {
        followers.add(follower);
        follower.accept(chosen());
    }

    private void apply() {
        boolean dark = chosen() == Theme.SYSTEM ? systemIsDark : chosen() == Theme.DARK;
        if (dark != widgetsAreDark) {
            widgetsAreDark = dark;
            String id = dark ? "dark" : "light";
            events.send(
                    IThemeEngine.Events.THEME_CHANGED,
                    Map.of(
                            IThemeEngine.Events.THEME,
                            new Announced(id, id),
                            IThemeEngine.Events.DEVICE,
                            Display.getCurrent()));
        }
        desk.look().setDark(dark);
    }
}
