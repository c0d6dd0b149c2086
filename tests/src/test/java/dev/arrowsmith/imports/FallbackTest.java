package dev.arrowsmith.imports;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.struct;
import static dev.arrowsmith.testing.RawArrays.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.kit.Probe;
import dev.arrowsmith.testing.ReleasedOnce;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Data that an earlier or a later version of a type wrote. */
@NullMarked
@ExtendWith(ReleasedOnce.class)
class FallbackTest {
    private static final String TEXT = "\"é\n$L\\u0041";

    enum Tier {
        BASIC,
        GOLD,
        OTHER
    }

    @ArrowRecord
    record Before(long id) {}

    record After(
            long id,
            @ArrowColumn(ifMissing = "true") boolean flag,
            @ArrowColumn(ifMissing = "-128") byte tiny,

            @ArrowColumn(ifMissing = "-1", kind = ArrowKind.UINT16)
            short bits,

            @ArrowColumn(ifMissing = "é") char letter,

            @ArrowColumn(ifMissing = "255", kind = ArrowKind.UINT8)
            int narrow,

            @ArrowColumn(ifMissing = "-9223372036854775808") long least,

            @ArrowColumn(ifMissing = "0.5", kind = ArrowKind.FLOAT16)
            float half,

            @ArrowColumn(ifMissing = "NaN") double unset,
            @ArrowColumn(ifMissing = "-0.0") @Nullable Double boxed,
            @ArrowColumn(ifMissing = "7") Integer required,
            @ArrowColumn(ifMissing = TEXT) String text,

            @ArrowColumn(ifMissing = "", dictionary = true) @Nullable
            String blank,

            @ArrowColumn(ifMissing = "GOLD") Tier tier) {
        static After of(long id) {
            return new After(
                    id,
                    true,
                    Byte.MIN_VALUE,
                    (short) -1,
                    'é',
                    255,
                    Long.MIN_VALUE,
                    0.5f,
                    Double.NaN,
                    -0.0,
                    7,
                    TEXT,
                    "",
                    Tier.GOLD);
        }
    }

    @ArrowRecord
    record Customer(
            long id,
            @ArrowColumn(aliases = "surname") String name,
            @ArrowColumn(optional = true) @Nullable String email,
            @ArrowColumn(ifMissing = "0") int visits,

            @ArrowColumn(ifMissing = "BASIC", ifUnknown = "OTHER")
            Tier tier) {}

    @ArrowRecord
    record Region(List<@Nullable Customer> customers) {}

    record Tiers(
            @ArrowColumn(ifUnknown = "OTHER", kind = ArrowKind.UTF8)
            List<@Nullable Tier> v) {}

    private static ArrowData before(int rows) {
        return FallbackTest_BeforeArrow.export(
                LongStream.range(0, rows).mapToObj(Before::new).toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1500})
    void aMissingColumnHasItsValueInEachRow(int rows) {
        List<After> expected = LongStream.range(0, rows).mapToObj(After::of).toList();

        assertThat(FallbackTest_AfterArrow.importRows(before(rows))).isEqualTo(expected);
        assertThat(FallbackTest_AfterArrow.importStream(ArrowStream.of(before(rows))))
                .isEqualTo(expected);
        try (var view = FallbackTest_AfterArrow.view(before(rows))) {
            var columns = view.columns();
            assertThat(columns.text().length()).isEqualTo(rows);
            assertThat(LongStream.range(0, rows).mapToObj(view::row)).isEqualTo(expected);
            assertThat(LongStream.range(0, rows)
                            .mapToObj(i -> new After(
                                    i,
                                    columns.flag().get(i),
                                    columns.tiny().get(i),
                                    columns.bits().get(i),
                                    (char) columns.letter().get(i),
                                    columns.narrow().get(i),
                                    columns.least().get(i),
                                    columns.half().get(i),
                                    columns.unset().get(i),
                                    columns.boxed().get(i),
                                    columns.required().get(i),
                                    columns.text().get(i),
                                    columns.blank().get(i),
                                    columns.tier().get(i))))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aMissingMemberHasItsValueWhereItsParentIsPresent() {
        var customers = struct(numbers("l", 1, 2).name("id"), utf8("a", "b").name("surname"))
                .validity("01");
        var regions = struct(list("+l", customers, 0, 2).name("customers"));

        assertThat(FallbackTest_RegionArrow.importRows(regions.copy().toData())
                        .getFirst()
                        .customers())
                .containsExactly(null, new Customer(2, "b", null, 0, Tier.BASIC));
        try (var view = FallbackTest_RegionArrow.view(regions.toData())) {
            var members = view.columns().customers().elements().columns();
            assertThat(members.visits().validity()).containsExactly(false, true);
            assertThat(members.visits().get(1)).isZero();
            assertThat(members.tier().get(1)).isEqualTo(Tier.BASIC);
        }
    }

    @Test
    void aColumnThatIsPresentKeepsItsValuesAndItsNulls() {
        var visits = struct(
                numbers("l", 1, 2).name("id"),
                utf8("a", "b").name("name"),
                numbers("i", 9, null).name("Visits"));

        assertThat(FallbackTest_CustomerArrow.importRows(
                        visits.copy().slice(0, 1).toData()))
                .containsExactly(new Customer(1, "a", null, 9, Tier.BASIC));
        assertFails(Code.NULL, () -> FallbackTest_CustomerArrow.importRows(visits.toData()), "'Visits', row 1");
    }

    @Test
    void anUnknownNameIsTheChosenConstant() {
        var names = list("+l", utf8("gold", "PLATINUM", "", null), 0, 4);

        Probe.of(FallbackTest_TiersArrow.CODEC, Tiers::new, Tiers::v)
                .reads(names, Arrays.asList(Tier.GOLD, Tier.OTHER, Tier.OTHER, null));
        try (var view = FallbackTest_TiersArrow.view(Probe.batch(names).toData())) {
            assertThat(view.columns().v().elements().get(1)).isEqualTo(Tier.OTHER);
        }
    }
}
