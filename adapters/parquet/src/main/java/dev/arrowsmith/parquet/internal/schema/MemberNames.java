package dev.arrowsmith.parquet.internal.schema;

import dev.arrowsmith.internal.schema.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Pairs the members of two structs by name. */
public final class MemberNames {
    private MemberNames() {}

    public static List<String> of(List<Field> fields) {
        return fields.stream().map(Field::name).toList();
    }

    /**
     * Returns the position that each wanted name has among those present, or -1. A name that stands twice pairs in
     * order, and what is left over pairs with the one other that differs only in letter case.
     */
    public static int[] match(List<String> wanted, List<String> present) {
        int[] found = new int[wanted.size()];
        if (wanted.equals(present)) {
            Arrays.setAll(found, i -> i);
            return found;
        }
        Map<String, Deque<Integer>> unpaired = new HashMap<>();
        for (int i = 0; i < present.size(); i++) {
            unpaired.computeIfAbsent(present.get(i), name -> new ArrayDeque<>(1))
                    .add(i);
        }
        Map<String, List<Integer>> seekers = new HashMap<>();
        for (int i = 0; i < found.length; i++) {
            Deque<Integer> same = unpaired.get(wanted.get(i));
            found[i] = same == null || same.isEmpty() ? -1 : same.remove();
            if (found[i] < 0) {
                seekers.computeIfAbsent(fold(wanted.get(i)), name -> new ArrayList<>(1))
                        .add(i);
            }
        }
        Map<String, List<Integer>> rest = unpaired.values().stream()
                .flatMap(Deque::stream)
                .collect(Collectors.groupingBy(position -> fold(present.get(position))));
        seekers.forEach((name, positions) -> {
            List<Integer> candidates = rest.getOrDefault(name, List.of());
            if (positions.size() == 1 && candidates.size() == 1) {
                found[positions.getFirst()] = candidates.getFirst();
            }
        });
        return found;
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
