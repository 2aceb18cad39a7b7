package org.batchdeck.reporting.internal;

import java.nio.file.Path;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;

/** What a report can be exported as. The id is both the file's extension and BIRT's name for it. */
public enum Format {
    PDF,
    HTML;

    public String id() {
        return Words.id(name());
    }

    public static Format of(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        if (dot < 0) {
            throw Fault.badInput(Words.quote(name) + " has no extension to tell the format; end it in .pdf or .html.");
        }
        String extension = name.substring(dot + 1);
        return extension.equalsIgnoreCase("htm") ? HTML : Words.choose("report format", extension, Format.class);
    }
}
