package org.batchdeck.connector.store.internal.files;

import java.util.List;
import org.batchdeck.connector.store.internal.engine.Dialect;

/** A cluster's history as one commit left it. */
public record Edition(ClusterFolder folder, Manifest manifest) implements Version<Manifest> {

    /**
     * As {@link #rows}, for a reader of whole records. Files from before billing units were kept lack that column, and read as if it were unknown.
     *
     * @param named adds the column {@code filename}
     */
    public String records(List<? extends SealedFile> files, boolean named) {
        return Dialect.files(
                files.stream().map(file -> folder.path().resolve(file.name())).toList(),
                "CAST(NULL AS BIGINT) AS billing",
                named);
    }
}
