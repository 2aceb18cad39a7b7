package org.batchdeck.connector.store.internal.engine;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The parts of a query that another engine, such as Trino, would spell or understand differently. */
public final class Dialect {
    private Dialect() {}

    public static String text(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    /** A list for {@code IN}, which must not be empty. */
    public static String texts(List<String> values) {
        return values.stream().map(Dialect::text).collect(Collectors.joining(", ", "(", ")"));
    }

    /** The rows of exactly these files. DuckDB would take their paths for patterns, and {@code a=b} for a column. */
    public static String files(List<Path> files) {
        return parquet(files, "");
    }

    /**
     * As above, where some or all of the files may lack a column.
     *
     * @param column an unknown value with its name
     * @param named adds the column {@code filename}
     */
    public static String files(List<Path> files, String column, boolean named) {
        return Sql.fill(
                "(SELECT * FROM %s UNION ALL BY NAME SELECT %s WHERE false)",
                parquet(files, ", union_by_name = true, filename = " + named), column);
    }

    /** A whole number with room for the product of two others. */
    public static String wide(String value) {
        return "CAST(" + value + " AS HUGEINT)";
    }

    /** A query that repeats each row for the numbers from {@code first} to {@code last}, in a further column. */
    public static String repeated(String rows, String first, String last, String column) {
        return Sql.fill("SELECT *, unnest(generate_series(%s, %s)) AS %s FROM (%s)", first, last, column, rows);
    }

    /** A list of whole numbers, of which there must be some. As text, a long one is parsed far faster. */
    public static String integers(int[] values) {
        return Arrays.stream(values)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(",", "CAST(string_split('", "', ',') AS INTEGER[])"));
    }

    /** Division of whole numbers, without the remainder. */
    public static String quotient(String dividend, String divisor) {
        return Sql.fill("((%s) // (%s))", dividend, divisor);
    }

    /** The larger of a value and a bound; unknown if the value is, which DuckDB's {@code greatest} would pass over. */
    public static String atLeast(String value, String bound) {
        return Sql.fill("CASE WHEN %1$s < %2$s THEN %2$s ELSE %1$s END", value, bound);
    }

    /** The smaller of a value and a bound; unknown if the value is. */
    public static String atMost(String value, String bound) {
        return Sql.fill("CASE WHEN %1$s > %2$s THEN %2$s ELSE %1$s END", value, bound);
    }

    /** The exact percentile by nearest rank. */
    public static String percentile(String value, String fraction) {
        return Sql.fill("quantile_disc(%s, %s)", value, fraction);
    }

    private static String parquet(List<Path> files, String options) {
        return files.stream()
                .map(file -> text(file.toString().replaceAll("[*?\\[]", "[$0]")))
                .collect(Collectors.joining(", ", "read_parquet([", "], hive_partitioning = false" + options + ")"));
    }
}
