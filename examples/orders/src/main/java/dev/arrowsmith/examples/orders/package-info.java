/** An application's order model, which goes to DuckDB and Parquet with no second model to copy it into. */
@ArrowMappings(adapters = MoneyAdapter.class, naming = Naming.SNAKE_CASE, unit = ArrowUnit.MICROS)
@NullMarked
package dev.arrowsmith.examples.orders;

import dev.arrowsmith.ArrowMappings;
import dev.arrowsmith.ArrowRecord.Naming;
import dev.arrowsmith.ArrowUnit;
import org.jspecify.annotations.NullMarked;
