package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;

/**
 * What an order does to one entity.
 *
 * @param values by the settings' ids, each in its normal form; an empty one unsets
 */
record Edit(String kind, EditAction.Verb verb, String name, Map<String, String> values) {
    /** Those of its values that are of this type. */
    <K extends Enum<K> & Setting> Settings<K> settings(Class<K> type) {
        Map<K, String> settings = new EnumMap<>(type);
        for (K setting : type.getEnumConstants()) {
            if (values.get(setting.id()) instanceof String value) {
                settings.put(setting, value);
            }
        }
        return new Settings<>(settings);
    }

    boolean deletes() {
        return verb == EditAction.Verb.DELETE;
    }

    void write(DataOutput out) throws IOException {
        out.writeUTF(kind);
        out.writeByte(verb.ordinal());
        out.writeUTF(name);
        out.writeInt(values.size());
        for (Map.Entry<String, String> entry : values.entrySet()) {
            out.writeUTF(entry.getKey());
            out.writeUTF(entry.getValue());
        }
    }

    static Edit read(DataInput in) throws IOException {
        Edit edit = new Edit(in.readUTF(), EditAction.Verb.values()[in.readByte()], in.readUTF(), new TreeMap<>());
        for (int left = in.readInt(); left > 0; left--) {
            edit.values.put(in.readUTF(), in.readUTF());
        }
        return edit;
    }
}
