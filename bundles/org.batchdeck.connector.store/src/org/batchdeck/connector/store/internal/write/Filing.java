package org.batchdeck.connector.store.internal.write;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Seal;
import org.batchdeck.connector.store.internal.files.Span;

/** Writes the rows of the view {@code outgoing} to new files, by the month in which they ended. */
final class Filing {
    /** A month is cut between days into files of about this many rows, so that changing one row stays cheap. */
    private static final long MOST_ROWS = 500_000;

    /** A file with fewer rows joins the next one that is written to its shelf. */
    private static final long FEW_ROWS = 5_000;

    private static final long DAY = Duration.ofDays(1).toSeconds();

    private final Sql sql;
    private final Edition edition;
    private final List<DataFile> live;

    /** The rows for one file. */
    private record Portion(boolean overlap, String shelf, Span ends, long rows) {
        String condition() {
            return (overlap ? "overlap AND " : "NOT overlap AND ")
                    + switch (shelf) {
                        case DataFile.OPEN -> "is_open";
                        case DataFile.NO_END -> "end_time IS NULL";
                        default -> Sql.fill("NOT is_open AND end_time >= %s AND end_time < %s", ends.from(), ends.to());
                    };
        }

        boolean takes(boolean otherOverlap, String otherShelf, long more) {
            return overlap == otherOverlap && shelf.equals(otherShelf) && rows + more <= MOST_ROWS;
        }
    }

    /** @param kept the files of the edition that need not change */
    Filing(Sql sql, Edition edition, List<DataFile> kept) {
        this.sql = sql;
        this.edition = edition;
        live = new ArrayList<>(kept);
    }

    /** Gives all files that are live afterwards. */
    List<DataFile> file() {
        List<DataFile> written = new ArrayList<>();
        for (Portion portion : portions()) {
            List<DataFile> absorbed = smallNeighbours(portion);
            live.removeAll(absorbed);
            written.add(write(portion, absorbed));
        }
        return Stream.concat(live.stream(), written.stream()).toList();
    }

    private List<Portion> portions() {
        List<Portion> portions = new ArrayList<>();
        for (Portion day : sql.rows(Filing::day, """
                SELECT overlap, is_open, CAST(floor(end_time / %s) AS BIGINT), count(*)
                FROM outgoing GROUP BY ALL ORDER BY ALL""", DAY)) {
            if (!portions.isEmpty() && portions.getLast().takes(day.overlap(), day.shelf(), day.rows())) {
                Portion earlier = portions.removeLast();
                portions.add(new Portion(
                        day.overlap(), day.shelf(), earlier.ends().hull(day.ends()), earlier.rows() + day.rows()));
            } else {
                portions.add(day);
            }
        }
        return portions;
    }

    private static Portion day(ResultSet row) throws SQLException {
        long day = row.getLong(3);
        String shelf = row.getBoolean(2)
                ? DataFile.OPEN
                : row.getObject(3) == null
                        ? DataFile.NO_END
                        : YearMonth.from(LocalDate.ofEpochDay(day)).toString();
        return new Portion(row.getBoolean(1), shelf, new Span(day * DAY, (day + 1) * DAY), row.getLong(4));
    }

    /** A file joins one that is at least as large, so a month has few files and a row is rewritten only a few times. */
    private List<DataFile> smallNeighbours(Portion portion) {
        List<DataFile> absorbed = new ArrayList<>();
        long more = 0;
        for (DataFile file :
                live.stream().sorted(Comparator.comparingLong(DataFile::rows)).toList()) {
            if (file.rows() <= Math.max(FEW_ROWS, portion.rows() + more)
                    && portion.takes(file.overlap(), file.shelf(), more + file.rows())) {
                absorbed.add(file);
                more += file.rows();
            }
        }
        return absorbed;
    }

    private DataFile write(Portion portion, List<DataFile> absorbed) {
        edition.requireSound(absorbed);
        String name = DataFile.newName(portion.shelf(), portion.overlap());
        Path path = edition.folder().path().resolve(name);
        sql.run(
                "COPY (SELECT %s FROM outgoing WHERE %s %s) TO %s (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1)",
                JobColumn.STORED,
                portion.condition(),
                absorbed.isEmpty()
                        ? ""
                        : "UNION ALL SELECT " + JobColumn.STORED + " FROM " + edition.records(absorbed, false),
                Dialect.text(path.toString()));
        Seal seal = edition.folder().seal(name);
        String rows = Dialect.files(List.of(path));
        List<Integer> sources =
                sql.rows(row -> row.getInt(1), "SELECT DISTINCT unnest(sources) FROM %s ORDER BY 1", rows);
        return sql.rows(
                        row -> new DataFile(
                                name,
                                portion.shelf(),
                                portion.overlap(),
                                row.getLong(1),
                                seal,
                                Extent.read(row, 2),
                                Extent.read(row, 4),
                                sources,
                                row.getLong(6)),
                        "SELECT count(*), %s, %s, %s FROM %s",
                        Extent.REACH,
                        Extent.ACTIVITY,
                        Extent.DAYS,
                        rows)
                .getFirst();
    }
}
