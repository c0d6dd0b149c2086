package dev.arrowsmith.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.MemorySegment;
import java.util.List;

/** {@link Reading}, written by hand on FFM. An instance is one export. */
final class ReadingByHand {
    private static final MemorySegment SCHEMA = ReadingArrow.export(List.of()).schemaStruct();

    private final Outgoing out = new Outgoing(SCHEMA);
    private final MemorySegment time;
    private final MemorySegment sensor;
    private final MemorySegment x;
    private final MemorySegment y;
    private final MemorySegment temperature;
    private final MemorySegment status;

    ReadingByHand(long rows) {
        time = out.buffer(rows * Long.BYTES);
        sensor = out.buffer(rows * Integer.BYTES);
        x = out.buffer(rows * Double.BYTES);
        y = out.buffer(rows * Double.BYTES);
        temperature = out.buffer(rows * Float.BYTES);
        status = out.buffer(rows * Short.BYTES);
    }

    Outgoing export(List<Reading> readings) {
        int rows = readings.size();
        fill(readings);
        return out.batch(
                rows,
                out.plain(rows, time),
                out.plain(rows, sensor),
                out.plain(rows, x),
                out.plain(rows, y),
                out.plain(rows, temperature),
                out.plain(rows, status));
    }

    private void fill(List<Reading> readings) {
        for (int i = 0, rows = readings.size(); i < rows; i++) {
            Reading reading = readings.get(i);
            time.setAtIndex(JAVA_LONG, i, reading.time());
            sensor.setAtIndex(JAVA_INT, i, reading.sensor());
            x.setAtIndex(JAVA_DOUBLE, i, reading.x());
            y.setAtIndex(JAVA_DOUBLE, i, reading.y());
            temperature.setAtIndex(JAVA_FLOAT, i, reading.temperature());
            status.setAtIndex(JAVA_SHORT, i, reading.status());
        }
    }
}
