package released;

import static dev.arrowsmith.ArrowKind.*;

import dev.arrowsmith.*;
import java.util.*;
import org.jspecify.annotations.*;

/** Whole columns. */
@NullMarked
@ArrowTable(metadata = "source=exchange")
public record Prices(
        long[] time,
        @ArrowColumn(kind = UINT8) byte[] flags,
        @ArrowColumn(shape = 3) double[][] levels,
        @ArrowColumn(optional = true) List<@Nullable String> venue,
        StringColumn note) {}
