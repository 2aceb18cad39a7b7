package org.batchdeck.ui;

import java.io.ByteArrayOutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.text.Words;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.FileDialog;

/** Saves what a table or chart shows to a file that the user picks. */
public final class Exports {
    private Exports() {}

    public static void table(Control owner, Desk desk, String name, Table table, TableFormat format) {
        save(
                owner,
                desk,
                name + "." + Words.id(format.name()),
                out -> format.write(table, desk.zone(), new OutputStreamWriter(out, StandardCharsets.UTF_8)));
    }

    /** @param content runs in the background */
    public static void save(Control owner, Desk desk, String suggestedName, WholeFile.Content content) {
        saveAs(owner, desk, desk.cluster().name() + "-" + suggestedName, content);
    }

    /** As {@link #save}, without the cluster's name before the file's. */
    public static void saveAs(Control owner, Desk desk, String suggestedName, WholeFile.Content content) {
        FileDialog dialog = new FileDialog(owner.getShell(), SWT.SAVE);
        dialog.setFileName(suggestedName);
        dialog.setOverwrite(true);
        dialog.openDialog()
                .ifPresent(file -> desk.inBackground(
                        owner,
                        () -> {
                            WholeFile.write(Path.of(file), content);
                            return file;
                        },
                        written -> {}));
    }

    /** The picture as a file's bytes. The image is disposed of. */
    public static byte[] png(Image image) {
        ImageLoader picture = new ImageLoader();
        picture.data = new ImageData[] {image.getImageData()};
        image.dispose();
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        picture.save(png, SWT.IMAGE_PNG);
        return png.toByteArray();
    }
}
