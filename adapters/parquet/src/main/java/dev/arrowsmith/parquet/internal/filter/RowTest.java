package dev.arrowsmith.parquet.internal.filter;

import dev.arrowsmith.internal.node.ArrayNode;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A condition that is bound to the columns of one file. */
public interface RowTest {
    /** What is known of a row group's columns without reading it. */
    interface Summary {
        long rows();

        /** Returns -1 if it is unknown. */
        long nulls(String column);

        /** Returns two values that no other lies outside of, or null. */
        @Nullable
        ArrayNode range(String column);

        /** Returns whether every row has the same value. */
        boolean isConstant(String column);
    }

    /** The decoded columns of some rows. */
    interface Batch {
        ArrayNode column(String name);

        /** Returns whether every row has the same value. */
        boolean isConstant(String column);
    }

    /** Returns false only if no row can pass. */
    boolean mayPass(Summary group);

    /** Returns those of some rows that pass, and leaves the argument as it is. */
    BitSet passing(BitSet rows, Batch columns);

    static RowTest constant(boolean passes) {
        return new Joined(passes, List.of());
    }

    /** Tests for null, or for a value. */
    record ForNull(String column, boolean isNull) implements RowTest {
        @Override
        public boolean mayPass(Summary group) {
            return group.nulls(column) != (isNull ? 0 : group.rows());
        }

        @Override
        public BitSet passing(BitSet rows, Batch columns) {
            ArrayNode node = columns.column(column);
            BitSet passing = new BitSet();
            rows.stream().filter(row -> node.isNull(row) == isNull).forEach(passing::set);
            return passing;
        }
    }

    /** Passes what all of its parts pass, or any. Each sees only the rows that are still undecided. */
    record Joined(boolean all, List<RowTest> parts) implements RowTest {
        @Override
        public boolean mayPass(Summary group) {
            return all
                    ? parts.stream().allMatch(part -> part.mayPass(group))
                    : parts.stream().anyMatch(part -> part.mayPass(group));
        }

        @Override
        public BitSet passing(BitSet rows, Batch columns) {
            BitSet undecided = (BitSet) rows.clone();
            BitSet passed = new BitSet();
            for (RowTest part : parts) {
                BitSet passing = part.passing(undecided, columns);
                if (all) {
                    undecided = passing;
                } else {
                    undecided.andNot(passing);
                    passed.or(passing);
                }
            }
            return all ? undecided : passed;
        }
    }
}
