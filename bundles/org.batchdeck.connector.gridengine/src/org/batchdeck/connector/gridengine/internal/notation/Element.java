package org.batchdeck.connector.gridengine.internal.notation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An XML element with what has been read of it so far. */
public final class Element {
    private final String name;
    private final @Nullable Element parent;
    private final @Nullable String label;
    private final @Nullable String dominance;
    private final List<Element> children = new ArrayList<>();
    private String text = "";

    Element(String name, @Nullable Element parent, @Nullable String label, @Nullable String dominance) {
        this.name = name;
        this.parent = parent;
        this.label = label;
        this.dominance = dominance;
    }

    public boolean is(String tag) {
        return name.equals(tag);
    }

    /** Its parent, if that has this tag. */
    public Optional<Element> within(String tag) {
        return Optional.ofNullable(parent).filter(outer -> outer.is(tag));
    }

    /** Its {@code name} attribute; empty when it has none. */
    public String label() {
        return Objects.requireNonNullElse(label, "");
    }

    /** Where a resource's value comes from, such as {@code hl} for a host's load value. */
    public String dominance() {
        return Objects.requireNonNullElse(dominance, "");
    }

    public String text() {
        return text;
    }

    /** The text of the first such child; null when that is absent or empty. */
    public @Nullable String text(String tag) {
        for (Element child : children) {
            if (child.is(tag)) {
                return child.text.isEmpty() ? null : child.text;
            }
        }
        return null;
    }

    public List<Element> all(String tag) {
        List<Element> found = new ArrayList<>();
        for (Element child : children) {
            if (child.is(tag)) {
                found.add(child);
            }
        }
        return found;
    }

    /** The entries of the list with this tag, whose own tags differ between releases. */
    public List<Element> entries(String tag) {
        return all(tag).stream().flatMap(list -> list.children.stream()).toList();
    }

    /** The texts of such children by their {@link #label}s, in order. */
    public Map<String, String> labelled(String tag) {
        Map<String, String> values = new LinkedHashMap<>();
        all(tag).forEach(child -> values.put(child.label(), child.text));
        return values;
    }

    void add(Element child) {
        children.add(child);
    }

    void setText(String read) {
        text = read;
    }
}
