/** Hibernate's entities, archived to Parquet as they are. */
@ArrowMappings(naming = Naming.SNAKE_CASE)
@NullMarked
package dev.arrowsmith.examples.hibernate;

import dev.arrowsmith.ArrowMappings;
import dev.arrowsmith.ArrowRecord.Naming;
import org.jspecify.annotations.NullMarked;
