package dev.arrowsmith.imports;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Types that Arrow lacks, as DuckDB sends them when it is told to lose nothing. */
class OpaqueTest {
    @ArrowRecord
    record Whole(BigInteger value) {}

    record Decimals(@ArrowColumn(scale = 0) List<BigDecimal> value) {}

    @ArrowRecord
    record Count(long value) {}

    @ArrowRecord
    record Id(UUID value) {}

    @ArrowRecord
    record Bytes(byte[] value) {}

    @ArrowRecord
    record Text(String value) {}

    record Declared(
            @ArrowColumn(
                    metadata = {
                        "ARROW:extension:name=arrow.opaque",
                        "ARROW:extension:metadata={\"type_name\":\"money\"}"
                    })
            long value) {}

    @AutoClose
    private static final Adbc DB = Adbc.duckdb();

    @BeforeAll
    static void loseNothing() {
        DB.execute("SET arrow_lossless_conversion = true");
    }

    @ParameterizedTest
    @CsvSource({
        "HUGEINT, -1",
        "HUGEINT, 170141183460469231731687303715884105727",
        "HUGEINT, -170141183460469231731687303715884105728",
        "UHUGEINT, 7",
        "UHUGEINT, 18446744073709551615",
        "UHUGEINT, 340282366920938463463374607431768211455"
    })
    void aHugeIntegerReadsByValue(String type, BigInteger value) {
        String literal = "'" + value + "'::" + type;
        assertThat(OpaqueTest_WholeArrow.importRows(select(literal))).containsExactly(new Whole(value));
        assertThat(OpaqueTest_DecimalsArrow.importRows(select("[" + literal + "]")))
                .containsExactly(new Decimals(List.of(new BigDecimal(value))));
        if (value.bitLength() < Long.SIZE) {
            assertThat(OpaqueTest_CountArrow.importRows(select(literal))).containsExactly(new Count(value.longValue()));
            try (OpaqueTest_CountArrow.View view = OpaqueTest_CountArrow.view(select(literal))) {
                assertThat(view.columns().value().get(0)).isEqualTo(value.longValue());
            }
        } else {
            assertFails(Code.VALUE, () -> OpaqueTest_CountArrow.importRows(select(literal)), value.toString());
        }
    }

    @Test
    void aHugeIntegerIsNoUuidButHasBytes() {
        assertFails(Code.TYPE, () -> OpaqueTest_IdArrow.importRows(select("1::HUGEINT")), "hugeint");
        assertThat(OpaqueTest_BytesArrow.importRows(select("1::HUGEINT"))
                        .getFirst()
                        .value())
                .hasSize(16)
                .startsWith(1, 0);
    }

    @Test
    void anotherTypeReadsOnlyAsBytes() {
        String bits = "repeat('1', 120)::BIT";
        assertThat(OpaqueTest_BytesArrow.importRows(select(bits)).getFirst().value())
                .hasSize(16);
        assertFails(Code.TYPE, () -> OpaqueTest_IdArrow.importRows(select(bits)), "'value'", "\"bit\"");
        assertFails(
                Code.TYPE, () -> OpaqueTest_CountArrow.importRows(opaque("money", RawArrays.numbers("l", 5))), "money");
    }

    @Test
    void textUuidsAndDeclaredTypesAreKnown() {
        assertThat(OpaqueTest_TextArrow.importRows(opaque("numeric", RawArrays.utf8("1.5"))))
                .containsExactly(new Text("1.5"));
        assertThat(OpaqueTest_IdArrow.importRows(opaque("uuid", RawArrays.binary("z", new byte[16]))))
                .containsExactly(new Id(new UUID(0, 0)));
        assertThat(OpaqueTest_DeclaredArrow.importRows(opaque("money", RawArrays.numbers("l", 5))))
                .containsExactly(new Declared(5));
    }

    @Test
    void aTypesNameIsReadAsJson() {
        assertThat(OpaqueTest_DeclaredArrow.importRows(opaque("mon\\u0065y", RawArrays.numbers("l", 5))))
                .containsExactly(new Declared(5));
    }

    @Test
    void anUnreadColumnOfAProducersOwnFormatPassesThroughAStream() {
        assertThat(OpaqueTest_CountArrow.importStream(ArrowStream.of(besideInt128(1), besideInt128(2))))
                .containsExactly(new Count(1), new Count(2));
    }

    private static ArrowData besideInt128(long value) {
        RawArray wide = RawArrays.binary("w:16", new byte[16]).format("_pli128");
        return RawArrays.struct(RawArrays.numbers("l", value).name("value"), wide.name("wide"))
                .toData();
    }

    private static ArrowData select(String expression) {
        return DB.query("SELECT " + expression + " AS value").readAll();
    }

    private static ArrowData opaque(String type, RawArray storage) {
        String parameters = "{\"type_name\": \"" + type + "\", \"vendor_name\": \"PostgreSQL\"}";
        return RawArrays.struct(storage.name("value").extension("arrow.opaque", parameters))
                .toData();
    }
}
