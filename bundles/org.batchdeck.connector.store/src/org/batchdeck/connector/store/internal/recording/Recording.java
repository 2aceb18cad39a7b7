package org.batchdeck.connector.store.internal.recording;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.store.internal.files.SealedFile;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.store.internal.files.Version;

/** The recordings as one commit left them, for one question or one further commit. */
public final class Recording implements Version<Catalog> {
    private final RecordingFolder folder;
    private final Catalog manifest;
    private final Set<SealedFile> named = new HashSet<>();

    Recording(RecordingFolder folder, Catalog manifest) {
        this.folder = folder;
        this.manifest = manifest;
    }

    @Override
    public RecordingFolder folder() {
        return folder;
    }

    @Override
    public Catalog manifest() {
        return manifest;
    }

    @Override
    public String rows(List<? extends SealedFile> files) {
        named.addAll(files);
        return Version.super.rows(files);
    }

    /** Only those that a query named: years of samples are too much to read for an error message. */
    @Override
    public List<Piece> suspects() {
        Set<String> names = named.stream().map(SealedFile::name).collect(Collectors.toSet());
        return manifest.files().stream()
                .filter(file -> names.contains(file.name()))
                .toList();
    }

    /** The files that may hold rows of this time, earliest first. */
    List<Piece> on(Shelf shelf, Span span) {
        return Piece.on(manifest.files(), shelf, span);
    }
}
