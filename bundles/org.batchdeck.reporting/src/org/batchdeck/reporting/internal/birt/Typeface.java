package org.batchdeck.reporting.internal.birt;

import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.GraphicsEnvironment;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.core.runtime.Platform;
import org.openpdf.text.FontFactory;

/** The font that ships with Batchdeck, so that a PDF does not depend on what a machine has installed. */
final class Typeface {
    static final String FAMILY = "DejaVu Sans Condensed";

    private static final String BUNDLE = "net.sf.jasperreports.fonts";
    private static final String FILES = "net/sf/jasperreports/fonts/dejavu/DejaVuSansCondensed";

    private final List<Font> faces = new ArrayList<>();

    /** Makes it known to the PDF writer, for text, and to Java 2D, for charts. */
    Typeface() {
        try {
            for (String face : List.of(".ttf", "-Bold.ttf")) {
                File file = new File(
                        FileLocator.toFileURL(Platform.getBundle(BUNDLE).getEntry(FILES + face))
                                .getPath());
                FontFactory.register(file.getPath());
                faces.add(Font.createFont(Font.TRUETYPE_FONT, file));
            }
        } catch (IOException | FontFormatException e) {
            throw Fault.failed("The reports' font cannot be loaded", e);
        } catch (RuntimeException | LinkageError | InternalError e) {
            // Java 2D does not start without a font system, even to use a font that it is handed.
            throw Fault.failed("Reports need the package fontconfig and at least one installed font", e);
        }
        faces.forEach(GraphicsEnvironment.getLocalGraphicsEnvironment()::registerFont);
    }

    /** BIRT picks a font for each half of a surrogate pair, and so loses such a letter even when the font has it. */
    boolean has(int letter) {
        return Character.isBmpCodePoint(letter) && faces.stream().allMatch(face -> face.canDisplay(letter));
    }
}
