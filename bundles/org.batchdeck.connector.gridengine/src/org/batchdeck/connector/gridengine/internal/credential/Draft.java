package org.batchdeck.connector.gridengine.internal.credential;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Changes to a directory, which can be turned into commands and taken back. */
final class Draft {
    /** Names an object. */
    record Key(Type type, String name) {}

    /** A member's place in a list. */
    record Place(String list, String member) {}

    final Directory now;
    /** Each changed object as it was; empty if it is new. */
    final Map<Key, Map<String, String>> objects = new LinkedHashMap<>();
    /** Whether each changed place was taken. */
    final Map<Place, Boolean> places = new LinkedHashMap<>();

    Draft(Directory directory) {
        now = directory;
    }

    /** @param object empty to delete it */
    void put(Type type, String name, Map<String, String> object) {
        objects.putIfAbsent(new Key(type, name), now.get(type, name));
        now.put(type, name, object);
    }

    /** Changes some lines, and creates it if need be. */
    void set(Type type, String name, Map<String, String> lines) {
        Map<String, String> object = new HashMap<>(now.get(type, name));
        object.putAll(lines);
        put(type, name, object);
    }

    void enrol(String list, String member, boolean in) {
        if (now.enrol(list, member, in)) {
            places.putIfAbsent(new Place(list, member), !in);
        }
    }

    /** Leaves a list with just these members. */
    void fill(String list, Collection<String> members) {
        Set<String> wanted = new HashSet<>(members);
        List.copyOf(now.entries(list)).forEach(member -> enrol(list, member, wanted.contains(member)));
        members.forEach(member -> enrol(list, member, true));
    }

    void takeBack() {
        objects.forEach((key, object) -> now.put(key.type, key.name, object));
        places.forEach((place, in) -> now.enrol(place.list, place.member, in));
    }
}
