package dev.arrowsmith.internal.schema;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of an {@code arrow.fixed_shape_tensor}, with its permutation applied.
 *
 * @param shape the logical size of each dimension, outermost first
 * @param strides how far apart the neighbours in each logical dimension are stored
 */
public record TensorType(List<Integer> shape, List<Long> strides) {
    public static final String EXTENSION = "arrow.fixed_shape_tensor";

    /** Returns the type of a tensor that is stored in its logical order. */
    public static TensorType rowMajor(List<Integer> shape) {
        Long[] strides = new Long[shape.size()];
        long stride = 1;
        for (int i = strides.length - 1; i >= 0; i--) {
            strides[i] = stride;
            // Saturates above any size that a list can have.
            stride = Math.min(stride * shape.get(i), 1L << 31);
        }
        return new TensorType(List.copyOf(shape), List.of(strides));
    }

    /** Returns the tensor type of a fixed-size list, or null if it is no tensor. */
    public static @Nullable TensorType of(Field field, String path) {
        if (field.type(path).layout() != Layout.FIXED_LIST || !field.extension().equals(EXTENSION)) {
            return null;
        }
        String json = field.metadata().getOrDefault(Metadata.EXTENSION_METADATA, "");
        TensorType tensor;
        try {
            tensor = parse(json);
        } catch (IllegalArgumentException e) {
            String problem = "the tensor metadata " + Failures.quote(json) + " is malformed: " + e.getMessage();
            throw Failures.at(Code.LAYOUT, path, problem);
        }
        if (tensor.size() != field.type().width()) {
            String problem = "a tensor of shape " + tensor.shape + " is stored as lists of "
                    + field.type().width();
            throw Failures.at(Code.SHAPE, path, problem);
        }
        return tensor;
    }

    /**
     * Parses the extension's metadata.
     *
     * @throws IllegalArgumentException saying what is wrong with it
     */
    public static TensorType parse(String json) {
        Json members = Json.require(json);
        List<Integer> shape = sizes(members, "shape");
        if (shape == null) {
            throw new IllegalArgumentException("it has no shape");
        }
        TensorType physical = rowMajor(shape);
        // arrow-rs writes the key in the plural.
        List<Integer> plural = sizes(members, "permutations");
        List<Integer> permutation =
                requireNonNullElse(sizes(members, "permutation"), requireNonNullElse(plural, List.of()));
        if (plural != null && !permutation.equals(plural)) {
            throw new IllegalArgumentException("its permutation and its permutations differ");
        }
        if (permutation.isEmpty()) {
            return physical;
        }
        if (!permutation.stream()
                .sorted()
                .toList()
                .equals(IntStream.range(0, shape.size()).boxed().toList())) {
            throw new IllegalArgumentException("its permutation does not name each dimension once");
        }
        return new TensorType(
                permutation.stream().map(shape::get).toList(),
                permutation.stream().map(physical.strides::get).toList());
    }

    private static @Nullable List<Integer> sizes(Json members, String key) {
        Json array = members.get(key);
        if (!array.isPresent()) {
            return null;
        }
        List<Long> sizes = array.items().stream()
                .map(size -> requireNonNullElse(size.integer(), -1L))
                .toList();
        if (!array.isArray()
                || sizes.size() > Limits.DEPTH
                || !sizes.stream().allMatch(size -> size >= 0 && size <= Integer.MAX_VALUE)) {
            throw new IllegalArgumentException("its " + key + " is no short list of sizes that fit 31 bits");
        }
        return sizes.stream().map(Long::intValue).toList();
    }

    /** Returns whether the elements are stored in another order than their logical one. */
    public boolean isPermuted() {
        return !equals(rowMajor(shape));
    }

    /** Returns the number of elements, or 2^31 if it is that or more. */
    public long size() {
        long size = 1;
        for (int dimension : shape) {
            size = Math.min(size * dimension, 1L << 31);
        }
        return size;
    }

    /** Returns the field of a row-major tensor of this shape. */
    public Field field(Field element) {
        String json = "{\"shape\":" + shape.toString().replace(" ", "") + "}";
        return Field.of("+w:" + size(), element).withMetadata(Metadata.extension(EXTENSION, json));
    }
}
