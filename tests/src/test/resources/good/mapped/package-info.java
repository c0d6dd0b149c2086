@ArrowMappings(
        types = {Vendor.Quote.class, Vendor.Span.class},
        adapters = Adapters.class,
        naming = ArrowRecord.Naming.SNAKE_CASE,
        unit = ArrowUnit.MICROS)
@NullMarked
package good.mapped;

import dev.arrowsmith.ArrowMappings;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowUnit;
import good.vendor.Vendor;
import org.jspecify.annotations.NullMarked;
