package org.batchdeck.connector.limit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Credential;

/** Which accounts stand above which. A circle in a scheduler's answer is cut where it closes. */
public final class Lineage {
    private final Map<String, String> parents = new HashMap<>();

    public Lineage(List<Credential> credentials) {
        for (Credential one : credentials) {
            if (one.kind().equals(Credential.ACCOUNT)
                    && !one.parents().isEmpty()
                    && !upFrom(one.parents().getFirst()).contains(one.name())) {
                parents.put(one.name(), one.parents().getFirst());
            }
        }
    }

    /** The account itself, and then each above it. */
    public List<String> upFrom(String account) {
        List<String> line = new ArrayList<>(4);
        for (String at = account; at != null; at = parents.get(at)) {
            line.add(at);
        }
        return line;
    }
}
