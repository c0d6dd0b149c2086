package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.ArrowJava.ALLOCATOR;

import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.SmallIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** {@link Reading}, written by hand on Arrow Java. */
final class ReadingVectors implements AutoCloseable {
    private final VectorSchemaRoot root;
    private final BigIntVector time;
    private final IntVector sensor;
    private final Float8Vector x;
    private final Float8Vector y;
    private final Float4Vector temperature;
    private final SmallIntVector status;

    ReadingVectors() {
        this(VectorSchemaRoot.of(
                new BigIntVector("time", ALLOCATOR),
                new IntVector("sensor", ALLOCATOR),
                new Float8Vector("x", ALLOCATOR),
                new Float8Vector("y", ALLOCATOR),
                new Float4Vector("temperature", ALLOCATOR),
                new SmallIntVector("status", ALLOCATOR)));
    }

    ReadingVectors(VectorSchemaRoot root) {
        this.root = root;
        time = (BigIntVector) root.getVector(0);
        sensor = (IntVector) root.getVector(1);
        x = (Float8Vector) root.getVector(2);
        y = (Float8Vector) root.getVector(3);
        temperature = (Float4Vector) root.getVector(4);
        status = (SmallIntVector) root.getVector(5);
    }

    ReadingVectors sized(int rows) {
        List.of(time, sensor, x, y, temperature, status).forEach(vector -> vector.allocateNew(rows));
        return this;
    }

    void exportSafely(List<Reading> readings) {
        root.allocateNew();
        for (int i = 0; i < readings.size(); i++) {
            Reading reading = readings.get(i);
            time.setSafe(i, reading.time());
            sensor.setSafe(i, reading.sensor());
            x.setSafe(i, reading.x());
            y.setSafe(i, reading.y());
            temperature.setSafe(i, reading.temperature());
            status.setSafe(i, reading.status());
        }
        export(readings.size());
    }

    void exportSized(List<Reading> readings) {
        for (int i = 0; i < readings.size(); i++) {
            Reading reading = readings.get(i);
            time.set(i, reading.time());
            sensor.set(i, reading.sensor());
            x.set(i, reading.x());
            y.set(i, reading.y());
            temperature.set(i, reading.temperature());
            status.set(i, reading.status());
        }
        export(readings.size());
    }

    void exportDirectly(List<Reading> readings) {
        ArrowBuf times = time.getDataBuffer();
        ArrowBuf sensors = sensor.getDataBuffer();
        ArrowBuf xs = x.getDataBuffer();
        ArrowBuf ys = y.getDataBuffer();
        ArrowBuf temperatures = temperature.getDataBuffer();
        ArrowBuf statuses = status.getDataBuffer();
        for (int i = 0; i < readings.size(); i++) {
            Reading reading = readings.get(i);
            times.setLong(8L * i, reading.time());
            sensors.setInt(4L * i, reading.sensor());
            xs.setDouble(8L * i, reading.x());
            ys.setDouble(8L * i, reading.y());
            temperatures.setFloat(4L * i, reading.temperature());
            statuses.setShort(2L * i, reading.status());
        }
        root.getFieldVectors().forEach(vector -> ArrowJava.setAllValid(vector, readings.size()));
        export(readings.size());
    }

    private void export(int rows) {
        root.setRowCount(rows);
        ArrowJava.exportAndRelease(root, null);
    }

    List<Reading> read() {
        int rows = root.getRowCount();
        List<Reading> readings = new ArrayList<>(rows);
        for (int i = 0; i < rows; i++) {
            readings.add(
                    new Reading(time.get(i), sensor.get(i), x.get(i), y.get(i), temperature.get(i), status.get(i)));
        }
        return readings;
    }

    @Override
    public void close() {
        root.close();
    }
}
