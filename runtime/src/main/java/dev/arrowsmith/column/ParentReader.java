package dev.arrowsmith.column;

import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.Members;
import dev.arrowsmith.internal.convert.Mismatch;
import dev.arrowsmith.internal.schema.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an array with named children, and loads those that were asked for. */
abstract class ParentReader extends TypedReader {
    final List<Match> matches;

    private final @Nullable ColumnReader[] children;
    private @Nullable Names names;

    ParentReader(ColumnReader column, @Nullable Mismatch<?> mismatch) {
        super(column, mismatch);
        this.matches = Members.of(column.match);
        this.children = new ColumnReader[matches.size()];
    }

    /** Returns a child by its name, which matches as on import. Its readers take the same indices as this one. */
    public ColumnReader column(String name) {
        if (names == null) {
            names = new Names(
                    matches.stream().map(match -> match.declared().name()).toList());
        }
        return column(names.require(name));
    }

    /** Returns a child by its position. */
    public ColumnReader column(int index) {
        ColumnReader child = children[index];
        if (child == null) {
            child = column.child(matches.get(index));
            if (rows.count() > 0) {
                load(index, child);
            }
            children[index] = child;
        }
        return child;
    }

    /** Chooses a child's rows, and loads them. */
    abstract void load(int index, ColumnReader child);

    @Override
    void stage() {
        for (int k = 0; k < children.length; k++) {
            ColumnReader child = children[k];
            if (child != null) {
                load(k, child);
            }
        }
    }

    @Override
    final void forgetRows() {
        super.forgetRows();
        for (ColumnReader child : children) {
            if (child != null) {
                child.forgetRows();
            }
        }
    }

    @Override
    final void unload() {
        for (ColumnReader child : children) {
            if (child != null) {
                child.unload();
            }
        }
    }

    @Override
    final void requireMatching() {
        super.requireMatching();
        for (ColumnReader child : children) {
            if (child != null) {
                child.requireMatching();
            }
        }
    }
}
