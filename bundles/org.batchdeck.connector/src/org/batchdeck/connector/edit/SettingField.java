package org.batchdeck.connector.edit;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.jspecify.annotations.Nullable;

/** Shows a setting as a column. */
public final class SettingField {
    private SettingField() {}

    /** @param values a row's settings in their forms, by their ids */
    public static <T> Field<T> of(Setting setting, Function<T, Map<String, String>> values) {
        Unit unit = switch (setting.description().form()) {
            case NAMES, CHOICES -> Unit.NAMES;
            case HOSTS -> Unit.HOSTS;
            case COUNT, WHOLE, INTEGER -> Unit.COUNT;
            case DECIMAL -> Unit.NUMBER;
            case SIZE -> Unit.BYTES;
            case DURATION -> Unit.SECONDS;
            case TIME -> Unit.TIME;
            case FLAG -> Unit.FLAG;
            case TEXT, LINE, PATH, NAME, CHOICE -> Unit.TEXT;
        };
        String id = setting.id();
        return Field.<T>of(
                        id,
                        setting.description().label(),
                        unit,
                        row -> valueOf(values.apply(row).get(id), unit))
                .notAdditive();
    }

    /** A value that a driver holds in another form than the common one is unknown here. */
    private static @Nullable Object valueOf(@Nullable String text, Unit unit) {
        if (text == null || text.isEmpty()) {
            return null;
        }
        try {
            return switch (unit) {
                case COUNT, BYTES, SECONDS -> Long.valueOf(text);
                case NUMBER -> Double.valueOf(text);
                case TIME -> Instant.parse(text);
                case FLAG -> text.equals(ValueForm.YES);
                default -> text;
            };
        } catch (NumberFormatException | DateTimeException e) {
            return null;
        }
    }
}
