package org.batchdeck.policies.internal.trial;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the latest few results. Threads that want the same one wait for the first, and take over if that fails or is cancelled. */
final class Memo<K, V> {
    private final int size;
    private final SequencedMap<K, Slot<V>> slots = new LinkedHashMap<>(16, 0.75f, true);

    private static final class Slot<V> {
        private final ReentrantLock turn = new ReentrantLock();
        private @Nullable V value;
    }

    Memo(int size) {
        this.size = size;
    }

    V get(K key, Supplier<V> maker) {
        Slot<V> slot = slotOf(key);
        try {
            slot.turn.lockInterruptibly();
        } catch (InterruptedException e) {
            throw SideBySide.cancelled();
        }
        try {
            V value = slot.value == null ? maker.get() : slot.value;
            slot.value = value;
            return value;
        } finally {
            slot.turn.unlock();
        }
    }

    private synchronized Slot<V> slotOf(K key) {
        Slot<V> slot = slots.computeIfAbsent(key, unused -> new Slot<>());
        if (slots.size() > size) {
            slots.pollFirstEntry();
        }
        return slot;
    }
}
