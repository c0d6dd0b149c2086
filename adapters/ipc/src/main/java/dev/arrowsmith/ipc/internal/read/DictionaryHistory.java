package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.ipc.internal.format.Header;
import dev.arrowsmith.ipc.internal.format.IpcField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where the dictionary messages of one stream or file are, so that those in force for any batch are found at once. */
final class DictionaryHistory {
    /**
     * One message.
     *
     * @param first which of the dictionary's messages its values start with: this one, unless it is a delta
     * @param length the number of values with this one's
     */
    record Version(long position, int first, long length) {}

    private final IpcField root;
    private final Map<Long, List<Version>> versions = new HashMap<>();

    DictionaryHistory(IpcField root) {
        this.root = root;
    }

    IpcField root() {
        return root;
    }

    Set<Long> ids() {
        return versions.keySet();
    }

    void add(Header.OfDictionary header, long position) {
        List<Version> earlier = versions.computeIfAbsent(header.id(), id -> new ArrayList<>());
        long length = header.values().length();
        earlier.add(
                header.isDelta() && !earlier.isEmpty()
                        ? new Version(position, earlier.getLast().first, earlier.getLast().length + length)
                        : new Version(position, earlier.size(), length));
    }

    /** Returns all of a dictionary's messages. */
    List<Version> of(long id) {
        return versions.getOrDefault(id, List.of());
    }

    /** Returns those of a stream's dictionary that come before a position. */
    List<Version> before(long id, long position) {
        List<Version> all = of(id);
        Version probe = new Version(position, 0, 0);
        return all.subList(0, -1 - Collections.binarySearch(all, probe, Comparator.comparingLong(Version::position)));
    }
}
