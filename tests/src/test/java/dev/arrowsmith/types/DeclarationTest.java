package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.dictionary;
import static dev.arrowsmith.testing.RawArrays.map;
import static dev.arrowsmith.testing.RawArrays.nulls;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.runs;
import static dev.arrowsmith.testing.RawArrays.struct;
import static dev.arrowsmith.testing.RawArrays.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowUnit;
import dev.arrowsmith.kit.Exported;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.ReleasedOnce;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NonNull;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Naming, metadata, nullability, adapters and {@code CODEC}, as they act at run time. */
@ExtendWith(ReleasedOnce.class)
class DeclarationTest {
    record Place(String cityName) {}

    @ArrowRecord(
            naming = ArrowRecord.Naming.SNAKE_CASE,
            metadata = {"query=a=b", "empty="})
    record Unmarked(
            int tempMax,

            @ArrowColumn(
                    name = "keptAs Is",
                    metadata = {"z=1", "a=2"})
            Integer renamed,

            @NonNull String required,
            List<@NonNull Place> homePlaces,
            String @NonNull [] words) {}

    record Celsius(double degrees) {}

    static final class Degrees {
        private Degrees() {}

        static double toArrow(Celsius value) {
            return value.degrees();
        }

        static Celsius fromArrow(double degrees) {
            return new Celsius(degrees);
        }
    }

    static final class Minutes {
        private Minutes() {}

        static Duration toArrow(int minutes) {
            return Duration.ofMinutes(minutes);
        }

        static int fromArrow(Duration duration) {
            return Math.toIntExact(duration.toMinutes());
        }
    }

    @NullMarked
    record Adapted(
            @ArrowColumn(adapter = Degrees.class) @Nullable Celsius now,
            @ArrowColumn(adapter = Degrees.class) Map<String, List<Celsius>> byCity,

            @ArrowColumn(adapter = Minutes.class, unit = ArrowUnit.SECONDS)
            int minutes) {}

    @Test
    void namesMetadataAndNullabilityOutsideANullMarkedScope() {
        Exported.roundTrip(
                DeclarationTest_UnmarkedArrow.CODEC,
                List.of(new Unmarked(1, null, "r", List.of(new Place(null)), new String[1])),
                """
                temp_max i [1]
                keptAs Is i? {z=1, a=2} valid=0 [0]
                required u [0, 1] 'r'
                home_places +l? [0, 1]
                  item +s rows=1
                    city_name u? valid=0 [0, 0] ''
                words +l [0, 1]
                  item u? valid=0 [0, 0] ''
                """);
        assertThat(DeclarationTest_UnmarkedArrow.field().metadata())
                .containsExactly(Map.entry("query", "a=b"), Map.entry("empty", ""));
        assertFails(
                Code.NULL,
                () -> DeclarationTest_UnmarkedArrow.export(List.of(new Unmarked(1, null, null, null, new String[0]))),
                "'required'");
    }

    @Test
    void anAdapterConvertsBothWaysAndNeverSeesNull() {
        List<Adapted> rows = List.of(
                new Adapted(null, Map.of("a", List.of(new Celsius(2))), 3), new Adapted(new Celsius(-1), Map.of(), 0));
        Exported.roundTrip(DeclarationTest_AdaptedArrow.CODEC, rows, """
            now g? valid=01 [0.0, -1.0]
            byCity +m [0, 1, 1]
              entries +s rows=1
                key u [0, 1] 'a'
                value +l [0, 1]
                  item g [2.0]
            minutes tDs [180, 0]
            """);
    }

    @Test
    void anAdaptedColumnFollowsTheImportRules() {
        RawArray batch = struct(
                dictionary(numbers("s", 20, null), 0, 1).name("now"),
                map(utf8(), nulls(0), 0, 0, 0).name("by_city"),
                runs(numbers("tDm", 120_000), 2).name("minutes"));
        assertThat(DeclarationTest_AdaptedArrow.importRows(batch.toData()))
                .containsExactly(new Adapted(new Celsius(20), Map.of(), 2), new Adapted(null, Map.of(), 2));
    }

    @Test
    void aCodecSurvivesSerialization() throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(DeclarationTest_AdaptedArrow.CODEC);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(in.readObject()).isSameAs(DeclarationTest_AdaptedArrow.CODEC);
        }
    }
}
