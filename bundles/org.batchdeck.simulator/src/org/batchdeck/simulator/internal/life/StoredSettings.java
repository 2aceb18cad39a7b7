package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;

/** Settings in a checkpoint. */
final class StoredSettings {
    private StoredSettings() {}

    static <K extends Enum<K> & Setting> void write(DataOutput out, Settings<K> settings) throws IOException {
        out.writeInt(settings.values().size());
        for (Map.Entry<K, String> entry : settings.values().entrySet()) {
            out.writeUTF(entry.getKey().name());
            out.writeUTF(entry.getValue());
        }
    }

    static <K extends Enum<K> & Setting> Settings<K> read(DataInput in, Class<K> type) throws IOException {
        Map<K, String> values = new EnumMap<>(type);
        for (int left = in.readInt(); left > 0; left--) {
            values.put(Enum.valueOf(type, in.readUTF()), in.readUTF());
        }
        return new Settings<>(values);
    }
}
