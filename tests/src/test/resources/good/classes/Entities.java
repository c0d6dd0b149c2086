package good.classes;

import dev.arrowsmith.*;
import java.util.*;

/** Hierarchies as rows and components, and types that are only exported or filled. */
public final class Entities {
    private Entities() {}

    @ArrowRecord
    @ArrowSubtypes({Animal.class, Dog.class, Puppy.class, Wait.class})
    static class Animal {
        @ArrowIgnore long id;
    }

    static class Dog extends Animal {
        final List<String> tricks = new ArrayList<>();
        final SortedMap<String, Integer> meals = new TreeMap<>();
    }

    static final class Puppy extends Dog {
        @ArrowColumn(shape = {2, 2}) int[] spots;
    }

    static class Wait extends Animal {}

    @ArrowSubtypes({Full.class, Counted.class})
    interface Box<T> {}

    static class Full<T> implements Box<T> {
        T content;
    }

    record Counted(int count) implements Box<Integer> {}

    @ArrowRecord
    record Kennel(Map<String, Animal> animals, Box<String> box) {}

    @ArrowRecord(exportOnly = true)
    sealed interface Report {}

    record Daily(Animal best) implements Report {}
}
