package dev.arrowsmith.examples.orders;

import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.parquet.Parquet;
import java.nio.file.Path;
import java.util.List;

/** Moves the entities to DuckDB and to Parquet, and back. */
public final class Archive {
    private Archive() {}

    /** Creates the table {@code orders}. */
    public static void load(Adbc db, List<Order> orders) {
        db.ingest("orders", OrderArrow.exportStream(orders));
    }

    /** Finds orders by a column of their flattened address. */
    public static List<Order> shippedTo(Adbc db, String city) {
        return OrderArrow.importStream(db.query("FROM orders WHERE ship_city = ? ORDER BY created_at", city))
                .toList();
    }

    /** Writes a Parquet file. */
    public static void write(Path file, List<Order> orders) {
        Parquet.write(file, OrderArrow.exportStream(orders));
    }

    /** Reads what {@link #write} wrote. */
    public static List<Order> read(Path file) {
        return OrderArrow.importStream(Parquet.read(file)).toList();
    }
}
