package dev.arrowsmith.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.kit.Probes.Point;
import dev.arrowsmith.kit.Probes.Shape;
import dev.arrowsmith.kit.Probes.Side;
import dev.arrowsmith.testing.RawText;
import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Users store what is exported, so a default schema changes only by an edit of the checked-in listing. */
@NullMarked
class SchemaListingTest {
    private static final Path LISTING = Path.of("src/test/resources/exported-schemas.txt");
    private static final Path ACTUAL = Path.of("target/exported-schemas.txt");
    private static final List<String> KINDS = List.of(
            "Bool", "Int8", "Int16", "Int32", "Int64", "UInt8", "UInt16", "UInt32", "UInt64", "Float16", "Float32",
            "Float64");

    @ArrowRecord
    record Scalars(
            boolean aBoolean,
            byte aByte,
            short aShort,
            char aChar,
            int anInt,
            long aLong,
            float aFloat,
            double aDouble,
            Boolean boxedBoolean,
            Byte boxedByte,
            Short boxedShort,
            Character boxedChar,
            Integer boxedInt,
            Long boxedLong,
            Float boxedFloat,
            Double boxedDouble,
            OptionalInt optionalInt,
            OptionalLong optionalLong,
            OptionalDouble optionalDouble,
            String string,
            byte[] bytes,
            Side anEnum,
            UUID uuid,
            @ArrowColumn(scale = 2) BigDecimal bigDecimal,
            BigInteger bigInteger,
            LocalDate localDate,
            LocalTime localTime,
            Duration duration,
            Instant instant,
            LocalDateTime localDateTime,
            @ArrowColumn(timezone = "+01:00") OffsetDateTime offsetDateTime,
            @ArrowColumn(timezone = "Europe/Paris") ZonedDateTime zonedDateTime,
            Period period,
            ArrowInterval interval,
            Void aVoid,
            @Nullable String nullableString,
            Optional<String> optional) {}

    @ArrowRecord
    record Containers(
            boolean[] booleans,
            short[] shorts,
            char[] chars,
            int[] ints,
            long[] longs,
            float[] floats,
            double[] doubles,
            double[][] matrix,
            byte[][] binaries,
            String[] strings,
            List<@Nullable String> list,
            Set<Long> set,
            Map<String, @Nullable Integer> map,
            Point aRecord,
            Shape sealed) {}

    @NullUnmarked
    @ArrowRecord
    record Unmarked(long aLong, Long boxedLong, String string, List<String> list, Map<String, String> map) {}

    @ArrowTable
    record Table(long[] longs, byte[] bytes, String[] strings, List<Instant> instants) {}

    private final StringBuilder listing = new StringBuilder("""
        # The schemas that are exported by default: name, format, ? if nullable, any other flags, and metadata.
        # SchemaListingTest fails on any difference.

        """);

    @Test
    void defaultSchemasEqualTheListing() throws IOException, ReflectiveOperationException {
        add("Scalars", SchemaListingTest_ScalarsArrow.export(List.of()));
        add("Containers", SchemaListingTest_ContainersArrow.export(List.of()));
        add("Unmarked", SchemaListingTest_UnmarkedArrow.export(List.of()));
        add(
                "Table",
                SchemaListingTest_TableArrow.export(new Table(new long[0], new byte[0], new String[0], List.of())));
        for (String kind : KINDS) {
            addRank(kind, "export", 2);
            for (String method : List.of("export", "exportTensor")) {
                addRank(kind, method, 2, 3);
                addRank(kind, method, 2, 3, 4);
            }
        }
        Files.writeString(ACTUAL, listing);
        assertThat(ACTUAL)
                .as("If the change is deliberate, copy %s to %s", ACTUAL, LISTING)
                .hasSameTextualContentAs(LISTING);
    }

    private void addRank(String kind, String method, int... shape) throws ReflectiveOperationException {
        String prefix = "dev.arrowsmith.array." + kind + "Rank";
        Class<?> element =
                Class.forName(prefix + 1).getMethod("get", long.class).getReturnType();
        Object array = Array.newInstance(element, shape);
        Object data = Class.forName(prefix + shape.length)
                .getMethod(method, array.getClass())
                .invoke(null, array);
        add(kind + "Rank" + shape.length + "." + method, (ArrowData) data);
    }

    private void add(String label, ArrowData data) {
        try (data) {
            listing.append(RawText.schema(label, data.schemaAddress()));
        }
    }
}
