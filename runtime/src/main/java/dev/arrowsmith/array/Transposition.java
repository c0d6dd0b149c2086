package dev.arrowsmith.array;

import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.schema.Primitive;

/** Stores rows as columns, a tile at a time, so that both the reads and the writes are sequential. */
final class Transposition {
    private static final int TILE_ROWS = 128;
    private static final int TILE_COLUMNS = 64;

    /** How far apart a tile's columns lie. A power of two would crowd them into a few cache sets. */
    static final int STRIDE = TILE_ROWS + 8;

    private Transposition() {}

    /** The one typed loop: copies part of some rows into a tile, whose columns lie {@link #STRIDE} apart. */
    @FunctionalInterface
    interface Spreader {
        void spread(Object[] rows, int top, int height, int left, int width, Object tile);
    }

    static void transpose(Primitive primitive, Object[] rows, int columns, Buffer out, Spreader spreader) {
        Object tile = primitive.newArray(STRIDE * Math.min(TILE_COLUMNS, columns));
        for (long top = 0; top < rows.length; top += TILE_ROWS) {
            int height = (int) Math.min(TILE_ROWS, rows.length - top);
            for (long left = 0; left < columns; left += TILE_COLUMNS) {
                int width = (int) Math.min(TILE_COLUMNS, columns - left);
                spreader.spread(rows, (int) top, height, (int) left, width, tile);
                for (int j = 0; j < width; j++) {
                    primitive.copyOut(tile, j * STRIDE, height, out, (left + j) * rows.length + top);
                }
            }
        }
    }
}
