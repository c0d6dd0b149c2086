package dev.arrowsmith.column;

import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.spi.Column;
import org.jspecify.annotations.Nullable;

/** Builds an array with named children, whose builders it finds. */
abstract class ParentBuilder extends ColumnBuilder {
    final ColumnBuilder[] children;

    private @Nullable Names names;

    ParentBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        this.children = new ColumnBuilder[column.children().size()];
    }

    /** Returns the builder of a child by its name, which matches as on import. */
    public ColumnBuilder column(String name) {
        return children[positionOf(name)];
    }

    /** Returns the builder of a child by its position. */
    public ColumnBuilder column(int index) {
        return children[index];
    }

    final int positionOf(String name) {
        if (names == null) {
            names = Names.ofChildren(column.field());
        }
        return names.require(name);
    }

    /** Hides a row of all the children, which share this column's rows, but one. */
    final void hideAllBut(int i, int kept) {
        for (int k = 0; k < children.length; k++) {
            if (k != kept) {
                children[k].hide(i);
            }
        }
    }

    /** Returns how many rows have a value here or in a child, where those share this column's rows. */
    final int reachOfAll() {
        int reach = size;
        for (ColumnBuilder child : children) {
            reach = Math.max(reach, child.reach());
        }
        return reach;
    }
}
