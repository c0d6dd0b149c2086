package dev.arrowsmith.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.kit.Probe;
import java.math.RoundingMode;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrays become {@code FLOAT16} a block at a time, so each case stands at the edges of the blocks. */
class HalfArrayTest {
    record Exact(@ArrowColumn(kind = ArrowKind.FLOAT16) float[] v) {}

    record Rounded(
            @ArrowColumn(kind = ArrowKind.FLOAT16, rounding = RoundingMode.HALF_EVEN)
            float[] v) {}

    private static final Probe<float[]> EXACT = Probe.of(HalfArrayTest_ExactArrow.CODEC, Exact::new, Exact::v);
    private static final Probe<float[]> ROUNDED = Probe.of(HalfArrayTest_RoundedArrow.CODEC, Rounded::new, Rounded::v);

    private static List<float[]> rowsWith(int index, float value) {
        float[] values = new float[2100];
        for (int i = 0; i < values.length; i++) {
            values[i] = (i - 1000) / 4f;
        }
        values[index] = value;
        return List.of(new float[] {1}, values);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1023, 1024, 2099})
    void aValueIsKeptRoundedOrRefused(int index) {
        for (float kept : new float[] {65_504, Float.NaN, Float.NEGATIVE_INFINITY}) {
            List<float[]> rows = rowsWith(index, kept);
            assertThat(EXACT.read(EXACT.write(rows))).containsExactlyElementsOf(rows);
            assertThat(ROUNDED.read(ROUNDED.write(rows))).containsExactlyElementsOf(rows);
        }
        assertThat(ROUNDED.read(ROUNDED.write(rowsWith(index, 2049)))).containsExactlyElementsOf(rowsWith(index, 2048));

        String place = "Column 'v[" + index + "]', row 1";
        EXACT.refusesToWrite(rowsWith(index, 2049), Code.VALUE, place);
        ROUNDED.refusesToWrite(rowsWith(index, -65_520), Code.VALUE, place);
    }
}
