package org.batchdeck.connector.log;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The fields of a line, counted from 0. A field becomes a string only when it is asked for. */
public final class Fields {
    private final String line;
    private int[] bounds = new int[128];
    private int size;

    private Fields(String line) {
        this.line = line;
    }

    /** Cut at every separator. Spaces around a field are not part of it. */
    public static Fields separated(String line, char separator) {
        Fields fields = new Fields(line);
        int from = 0;
        for (int at = 0; at < line.length(); at++) {
            if (line.charAt(at) == separator) {
                fields.addStripped(from, at);
                from = at + 1;
            }
        }
        fields.addStripped(from, line.length());
        return fields;
    }

    /**
     * Cut at runs of spaces and tabs, but not between quotation marks. The marks stay in the field's text.
     *
     * @return null if a quotation is still open at the end
     */
    public static @Nullable Fields spaced(String line) {
        Fields fields = new Fields(line);
        int at = 0;
        while (at < line.length()) {
            int from = at;
            while (at < line.length() && line.charAt(at) > ' ') {
                at = line.charAt(at) == '"' ? line.indexOf('"', at + 1) : at;
                if (at++ < 0) {
                    return null;
                }
            }
            if (at > from) {
                fields.add(from, at);
            }
            at++;
        }
        return fields;
    }

    public int size() {
        return size;
    }

    public String text(int index) {
        return text(index, index);
    }

    /** Several fields, with what separates them. */
    public String text(int first, int last) {
        return line.substring(bounds[2 * first], bounds[2 * last + 1]);
    }

    public boolean isNumber(int index) {
        return index < size && !Double.isNaN(Numbers.decimal(line, bounds[2 * index], bounds[2 * index + 1]));
    }

    /** @throws BadValue that names the field */
    public double decimal(int index, String name) {
        double number = Numbers.decimal(line, bounds[2 * index], bounds[2 * index + 1]);
        if (Double.isNaN(number)) {
            throw BadValue.not("a number", text(index)).in(name);
        }
        return number;
    }

    /** @throws BadValue that names the field */
    public long whole(int index, String name) {
        return Numbers.whole(name, line, bounds[2 * index], bounds[2 * index + 1]);
    }

    private void addStripped(int from, int to) {
        int first = from;
        int end = to;
        while (first < end && line.charAt(first) <= ' ') {
            first++;
        }
        while (first < end && line.charAt(end - 1) <= ' ') {
            end--;
        }
        add(first, end);
    }

    private void add(int from, int to) {
        if (2 * size == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        bounds[2 * size] = from;
        bounds[2 * size++ + 1] = to;
    }
}
