package dev.arrowsmith.parquet.internal.schema;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.ipc.internal.format.SchemaMessage;
import dev.arrowsmith.parquet.internal.format.Footer;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The footer's {@code ARROW:schema}, in which Arrow's writers keep what Parquet cannot say: an IPC message in base 64. */
public final class ArrowSchemaKey {
    public static final String KEY = "ARROW:schema";

    private ArrowSchemaKey() {}

    public static String encode(Field schema) {
        return Base64.getEncoder().encodeToString(SchemaMessage.encode(schema));
    }

    /** A schema that cannot be read is refused, as the file's durations would else pass for numbers. */
    static @Nullable Field decode(Footer footer) {
        String text = footer.value(KEY);
        if (text == null) {
            return null;
        }
        try {
            return SchemaMessage.decode(Base64.getMimeDecoder().decode(text));
        } catch (ArrowException | IllegalArgumentException e) {
            throw new ArrowException(Code.LAYOUT, "The footer's " + KEY + " is malformed: " + e.getMessage(), e);
        }
    }
}
