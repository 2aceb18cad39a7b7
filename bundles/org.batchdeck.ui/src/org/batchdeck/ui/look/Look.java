package org.batchdeck.ui.look;

import java.net.URI;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Palette;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ProgressBar;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** The current theme. It colours each control as it is created, and all of them again when the theme changes. */
public final class Look {
    private static final String BACKGROUND = "batchdeck.background";
    private static final String FOREGROUND = "batchdeck.foreground";

    private final Display display;
    private final Map<Face, Font> fonts = new EnumMap<>(Face.class);
    private final Map<String, Image> icons = new HashMap<>();
    private boolean dark;

    public Look(Display display) {
        this.display = display;
        display.addListener(SWT.Skin, event -> {
            if (event.widget instanceof Control control) {
                skin(control);
            }
        });
        display.disposeExec(() -> {
            fonts.values().forEach(Font::dispose);
            icons.values().forEach(Image::dispose);
        });
    }

    /** Gives a control, and all inside it that name no other, a background. */
    public static <C extends Control> C on(Ink background, C control) {
        control.setData(BACKGROUND, background);
        control.reskin(SWT.ALL);
        return control;
    }

    public static <C extends Control> C in(Ink foreground, C control) {
        control.setData(FOREGROUND, foreground);
        control.reskin(SWT.NONE);
        return control;
    }

    public void setDark(boolean wanted) {
        dark = wanted;
        for (Shell shell : display.getShells()) {
            shell.reskin(SWT.ALL);
        }
    }

    public Palette palette() {
        return dark ? Palette.DARK : Palette.LIGHT;
    }

    public Color color(Ink ink) {
        return color(ink.rgb(dark));
    }

    public Color color(Tone tone) {
        return color(palette().of(tone));
    }

    public Color color(int rgb) {
        return new Color(rgb >> 16, (rgb >> 8) & 0xFF, rgb & 0xFF);
    }

    public Font font(Face face) {
        return fonts.computeIfAbsent(face, key -> key.create(display));
    }

    /** The image at a {@code platform:/plugin/} address, kept until the display goes. */
    public Image icon(String address) {
        return icons.computeIfAbsent(
                address, key -> ImageDescriptor.createFromURI(URI.create(key)).createImage(display));
    }

    /** Wrapping text. Unlike a bare label's, an ampersand in it stays an ampersand. */
    public Label paragraph(Composite parent, Ink ink, String text) {
        Label label = in(ink, new Label(parent, SWT.WRAP));
        label.setText(literal(text));
        return label;
    }

    /** Someone's text for a label, menu or tool tip, where an ampersand would otherwise mark a shortcut. */
    public static String literal(String text) {
        return text.replace("&", "&&");
    }

    private void skin(Control control) {
        boolean nativeField = control instanceof Text && (control.getStyle() & SWT.READ_ONLY) == 0;
        if (nativeField
                || (control instanceof Button && (control.getStyle() & SWT.CHECK) == 0)
                || control instanceof Combo
                || control instanceof ProgressBar) {
            return;
        }
        if (control instanceof CTabFolder folder) {
            FlatTabs.install(folder, this);
        }
        control.setBackground(color(backgroundOf(control)));
        control.setForeground(color(control.getData(FOREGROUND) instanceof Ink ink ? ink : Ink.TEXT));
        control.redraw();
    }

    private static Ink backgroundOf(Control control) {
        if (control.getData(BACKGROUND) instanceof Ink ink) {
            return ink;
        }
        if (control instanceof CTabFolder) {
            return Ink.SURFACE;
        }
        return control instanceof Shell ? Ink.WINDOW : backgroundOf(control.getParent());
    }
}
