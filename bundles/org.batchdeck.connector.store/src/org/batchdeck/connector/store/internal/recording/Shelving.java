package org.batchdeck.connector.store.internal.recording;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.Span;

/** Writes the files of one commit, and merges each with the small ones before it. */
final class Shelving {
    /** A file with fewer rows always joins the next. */
    private static final long FEW_ROWS = 2000;

    private final Sql sql;
    private final Recording recording;
    private final List<Piece> live = new ArrayList<>();

    private record Portion(String query, long rows, Span span) {}

    /** @param from the time of the first new observation */
    Shelving(Sql sql, Recording recording, long from) {
        this.sql = sql;
        this.recording = recording;
        recording.manifest().files().forEach(file -> live.add(file.followedAt(from)));
    }

    List<Piece> live() {
        return live;
    }

    /** Adds a table's rows, if it has any, at the end of a shelf. Too many to sort are halved by time. */
    void add(Shelf shelf, String table, int gauges) {
        add(shelf, table, gauges, Span.ALWAYS);
    }

    /** Rolls up the hours or days that end within a span. */
    void rollUp(Shelf shelf, Span span, int count) {
        List<Piece> sources = Piece.on(live, shelf.finer(), span);
        if (!sources.isEmpty()) {
            recording.requireSound(sources);
            Gauges gauges = new Gauges(recording, Family.numbers(count));
            sql.keep(
                    "rolled",
                    "%s",
                    gauges.rolledUp(gauges.measures(sources, span), shelf.kind().grain()));
            add(shelf, "rolled", count);
            sql.run("DROP TABLE rolled");
        }
    }

    private void add(Shelf shelf, String table, int gauges, Span within) {
        String query = Sql.fill("SELECT * FROM %s WHERE time >= %s AND time < %s", table, within.from(), within.to());
        Portion portion = sql.rows(
                        row -> new Portion(query, row.getLong(1), new Span(row.getLong(2), row.getLong(3))),
                        "SELECT count(*), min(time), max(time) + 1 FROM (%s)",
                        query)
                .getFirst();
        long sortable = shelf.kind().sortable(Family.numbers(gauges).size());
        Span span = portion.span();
        if (portion.rows() > sortable && span.length() > 1) {
            long middle = span.from() + span.length() / 2;
            add(shelf, table, gauges, new Span(span.from(), middle));
            add(shelf, table, gauges, new Span(middle, span.to()));
        } else if (portion.rows() > 0) {
            List<Piece> earlier = Piece.on(live, shelf, Span.ALWAYS);
            List<Piece> absorbed = smallTail(earlier, portion.rows(), sortable);
            List<Piece> rest = earlier.subList(0, earlier.size() - absorbed.size());
            if (!rest.isEmpty() && isOutgrown(rest.getLast(), portion.rows() + rows(absorbed))) {
                join(rest, gauges, shelf.kind().joined() * sortable);
            }
            write(shelf, gauges, absorbed, portion, portion.rows() <= sortable);
        }
    }

    /** The last of these files can no longer be sorted together with what follows, so it joins those before it. */
    private void join(List<Piece> files, int gauges, long most) {
        Piece last = files.getLast();
        List<Piece> absorbed = smallTail(files.subList(0, files.size() - 1), last.rows(), most);
        if (!absorbed.isEmpty()) {
            live.remove(last);
            Portion portion = new Portion(stored(List.of(last), gauges), last.rows(), last.span());
            write(last.shelf(), gauges, absorbed, portion, false);
        }
    }

    private void write(Shelf shelf, int gauges, List<Piece> absorbed, Portion portion, boolean sort) {
        String query = (absorbed.isEmpty() ? "" : stored(absorbed, gauges) + " UNION ALL ") + portion.query();
        String name = Piece.newName(shelf.kind());
        sql.run("%s", shelf.kind().copy(query, sort, recording.folder().path().resolve(name)));
        live.removeAll(absorbed);
        live.add(new Piece(
                name,
                shelf,
                portion.rows() + rows(absorbed),
                recording.folder().seal(name),
                absorbed.stream().map(Piece::span).reduce(portion.span(), Span::hull),
                null,
                gauges));
    }

    private String stored(List<Piece> files, int gauges) {
        recording.requireSound(files);
        return switch (files.getFirst().shelf().kind()) {
            case SAMPLES, HOURS, DAYS -> new Gauges(recording, Family.numbers(gauges)).stored(files);
            default -> "SELECT * FROM " + recording.rows(files);
        };
    }

    /** The last files, as far as they are to be merged with so many further rows. */
    private static List<Piece> smallTail(List<Piece> files, long rows, long most) {
        List<Piece> tail = new ArrayList<>();
        long total = rows;
        for (Piece file : files.reversed()) {
            if (!isOutgrown(file, total) || total + file.rows() > most) {
                break;
            }
            tail.addFirst(file);
            total += file.rows();
        }
        return tail;
    }

    /**
     * A file stays only while it is half as large again as what follows it. So the files that are not yet full, and the
     * times that a row is rewritten, grow with the logarithm of the rows.
     */
    private static boolean isOutgrown(Piece file, long following) {
        return file.rows() <= Math.max(FEW_ROWS, following * 3 / 2);
    }

    private static long rows(List<Piece> files) {
        return files.stream().mapToLong(Piece::rows).sum();
    }
}
