package dev.arrowsmith.parquet.internal.write;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.parquet.internal.array.ByteBudget;
import dev.arrowsmith.parquet.internal.array.PickedRows;
import dev.hardwood.Validity;
import dev.hardwood.internal.writer.ColumnSource;
import dev.hardwood.internal.writer.RecordShredder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some rows of a batch as Hardwood takes them: each leaf's values, and the nulls and offsets of each level above. */
final class ShreddedRows {
    /** A row's index and its widest value, or the reference to it and its array's header. */
    private static final int BYTES_PER_SLOT = 32;

    final int count;
    final ColumnSource[] sources;

    private final ByteBudget budget;
    private final @Nullable Validity[] leafNulls;
    private final Map<String, Validity> structNulls = new HashMap<>();
    private final Map<String, Validity> listNulls = new HashMap<>();
    private final Map<String, int[]> listOffsets = new HashMap<>();
    private int nextLeaf;

    ShreddedRows(FilePlan plan, PickedRows rows, ByteBudget budget) {
        this.count = rows.count();
        this.sources = new ColumnSource[plan.leafCount()];
        this.leafNulls = new Validity[sources.length];
        this.budget = budget;
        for (int i = 0; i < plan.positions.length; i++) {
            member(plan.columns.get(i), rows, plan.positions[i]);
        }
    }

    void bindTo(RecordShredder shredder) {
        shredder.bind(sources, leafNulls, structNulls, listNulls, listOffsets);
    }

    private void member(FilePlan.Part part, PickedRows struct, int index) {
        PickedRows rows = struct.member(index);
        for (int i = 0; !part.field().nullable() && !rows.isRange() && i < rows.count(); i++) {
            if (rows.isNull(i) && !struct.isNull(i)) {
                throw nullIn(struct.node().child(index), struct.row(i));
            }
        }
        shred(part, rows);
    }

    private void shred(FilePlan.Part part, PickedRows rows) {
        budget.spend(rows.node(), (double) rows.count() * (part.form() == null ? Long.BYTES : BYTES_PER_SLOT));
        long[] words = part.field().nullable() ? rows.validity() : null;
        Validity nulls = words == null ? null : Validity.of(words);
        if (part.form() != null) {
            leafNulls[nextLeaf] = nulls;
            sources[nextLeaf++] = LeafSources.of(rows, part.field(), part.form(), budget);
            return;
        }
        if (nulls != null) {
            (rows.type().isList() ? listNulls : structNulls).put(part.key(), nulls);
        }
        if (rows.type().isList()) {
            list(part, rows);
        } else {
            for (int i = 0; i < part.children().size(); i++) {
                member(part.children().get(i), rows, i);
            }
        }
    }

    private void list(FilePlan.Part part, PickedRows rows) {
        int[] offsets = rows.offsets(0, Long.BYTES, budget);
        listOffsets.put(part.key(), offsets);
        FilePlan.Part element = part.children().getFirst();
        PickedRows elements = rows.elements(offsets);
        for (int i = 0; !element.field().nullable() && !elements.isRange() && i < rows.count(); i++) {
            for (int j = offsets[i]; j < offsets[i + 1]; j++) {
                if (elements.isNull(j)) {
                    throw nullIn(rows.node().child(0), rows.node().start(rows.row(i)) + j - offsets[i]);
                }
            }
        }
        shred(element, elements);
    }

    private static ArrowException nullIn(ArrayNode node, long row) {
        return node.error(Code.NULL, row, "found null, but the schema says that there is none");
    }
}
