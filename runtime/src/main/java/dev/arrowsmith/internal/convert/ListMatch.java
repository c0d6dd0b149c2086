package dev.arrowsmith.internal.convert;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.TensorType;
import dev.arrowsmith.spi.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How declared lists lie in a producer's column: as its own lists, or as one dimension of flat storage.
 *
 * @param tensor the tensor that each of the producer's lists is, if Java reads it by its shape
 * @param elements the match of the elements, or of the next dimension
 */
public record ListMatch(
        Match match,
        @Nullable TensorType tensor,
        Match elements,
        @Nullable Mismatch<?> mismatch) {
    /**
     * Matches lists.
     *
     * @throws ArrowException {@code SHAPE} if the producer's tensor has another shape
     */
    public static ListMatch of(Match match) {
        Column declared = match.declared().decoded();
        Column element = elementOf(declared);
        Dimension dimension = match.dimension();
        if (dimension != null) {
            return dimension.tensor() == null
                    ? new ListMatch(match, null, match.self(element, null), null)
                    : ofDimension(match, dimension.tensor(), dimension.index());
        }
        if (!match.type().isList()) {
            Mismatch<?> mismatch = declared.field().format().equals("+m")
                    ? match.mismatch("a Map", "maps, and lists of structs of two")
                    : match.mismatch("an array or collection", "lists");
            return new ListMatch(match, null, match.child(Match.MISSING, element, List.of()), mismatch);
        }
        TensorType tensor = declared.isInferred() ? null : tensorOf(match);
        return tensor != null
                ? ofDimension(match, tensor, 0)
                : new ListMatch(match, null, match.child(0, element, List.of()), null);
    }

    /** A caller may ask for lists where the schema has none. */
    private static Column elementOf(Column lists) {
        return lists.children().isEmpty()
                        || (lists.isInferred() && !lists.field().type().isList())
                ? Column.of(Void.class)
                : lists.element();
    }

    private static @Nullable TensorType tensorOf(Match match) {
        Column declared = match.declared();
        TensorType found = TensorType.of(match.field(), match.path());
        if (found != null) {
            TensorType flat = declared.rank() == 0 ? TensorType.of(declared.field(), match.path()) : null;
            if (flat != null && found.shape().size() > 1 && !flat.shape().equals(found.shape())) {
                throw otherShape(match, found);
            }
            // A flat Java array may read a tensor's storage, but only where that is in the logical order.
            boolean byShape = found.shape().size() > 1 && (isLists(declared.element()) || found.isPermuted());
            return declared.rank() > 0 || byShape ? found : null;
        }
        // The elements may be lists themselves, so only the depth tells a flat list from nested ones.
        boolean flat = declared.rank() > 0 && listDepth(match.field(), match.path()) <= listDepth(declared.field(), "");
        return flat ? TensorType.of(declared.field(), match.path()) : null;
    }

    private static ListMatch ofDimension(Match match, TensorType tensor, int index) {
        Column declared = match.declared();
        Match storage =
                index == 0 ? match.child(0, declared.element(), List.of()) : match.self(declared.element(), null);
        boolean last = index == tensor.shape().size() - 1;
        boolean sizeDiffers = tensor.shape().isEmpty()
                || (declared.size() != Column.ANY_SIZE
                        && declared.size() != tensor.shape().get(index));
        if (sizeDiffers
                || (isLists(declared.element()) ? last && !storage.type().isList() : !last)) {
            throw otherShape(match, tensor);
        }
        Match elements = last
                ? storage
                : new Match(
                        storage.encoded(),
                        storage.declared(),
                        storage.path(),
                        storage.position(),
                        List.of(),
                        new Dimension(tensor, index + 1));
        return new ListMatch(match, tensor, elements, null);
    }

    private static ArrowException otherShape(Match match, TensorType tensor) {
        return match.error(
                Code.SHAPE, "found a tensor of shape " + tensor.shape() + ", which is not that of the Java type");
    }

    private static boolean isLists(Column column) {
        return column.field().type().family() == Family.LIST;
    }

    private static int listDepth(Field encoded, String path) {
        Field field = encoded.decoded(path);
        return field.type().isList() ? 1 + listDepth(field.fields().getFirst(), path) : 0;
    }

    /** Returns whether the rows are the producer's own lists, and not places in flat storage. */
    public boolean isStored() {
        return match.dimension() == null;
    }

    /** Returns whether any size will do, and the producer's offsets say it. */
    public boolean takesAnySize() {
        return isStored() && tensor == null && match.declared().decoded().size() == Column.ANY_SIZE;
    }

    /** Returns the number of a present row's elements, after checking it. */
    public long size(ArrayNode node, long row) {
        if (isStored()) {
            long expected = tensor == null ? match.declared().decoded().size() : tensor.size();
            long size = node.size(row);
            if (expected != Column.ANY_SIZE && size != expected) {
                throw node.error(Code.SHAPE, row, Failures.wrongSize(size, "elements", expected));
            }
            return tensor == null ? size : tensor.shape().getFirst();
        }
        return tensor == null ? node.length() : tensor.shape().get(dimensionIndex());
    }

    /** Returns where a row's first element is. */
    public long start(ArrayNode node, long row) {
        return isStored() ? node.start(row) : row;
    }

    /** Returns how far apart the neighbours within a list are. */
    public long stride() {
        return tensor == null ? 1 : tensor.strides().get(dimensionIndex());
    }

    /** Returns the lists that a tensor takes in Java, which no values bound where a later dimension is 0. */
    public double listsPerRow() {
        double lists = 1;
        for (int i = 0;
                tensor != null
                        && i < tensor.shape().size() - 1
                        && tensor.shape().get(i) > 0;
                i++) {
            lists *= tensor.shape().get(i);
        }
        return lists;
    }

    private int dimensionIndex() {
        Dimension dimension = match.dimension();
        return dimension == null ? 0 : dimension.index();
    }
}
