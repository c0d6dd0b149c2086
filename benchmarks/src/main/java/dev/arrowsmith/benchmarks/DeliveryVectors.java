package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.ArrowJava.ALLOCATOR;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** {@link Delivery}, written by hand on Arrow Java. */
final class DeliveryVectors implements AutoCloseable {
    private static final Schema SCHEMA = new Schema(List.of(
            new Field(
                    "stop",
                    FieldType.notNullable(ArrowType.Struct.INSTANCE),
                    List.of(
                            Field.notNullable("latitude", ArrowJava.FLOAT64),
                            Field.notNullable("longitude", ArrowJava.FLOAT64))),
            new Field(
                    "parcels",
                    FieldType.notNullable(ArrowType.List.INSTANCE),
                    List.of(Field.notNullable("item", ArrowJava.INT32))),
            Field.notNullable("due", new ArrowType.Date(DateUnit.DAY))));

    private final VectorSchemaRoot root;
    private final StructVector stop;
    private final Float8Vector latitude;
    private final Float8Vector longitude;
    private final ListVector parcels;
    private final IntVector parcel;
    private final DateDayVector due;

    DeliveryVectors() {
        this(VectorSchemaRoot.create(SCHEMA, ALLOCATOR));
    }

    DeliveryVectors(VectorSchemaRoot root) {
        this.root = root;
        stop = (StructVector) root.getVector("stop");
        latitude = (Float8Vector) stop.getChild("latitude");
        longitude = (Float8Vector) stop.getChild("longitude");
        parcels = (ListVector) root.getVector("parcels");
        parcel = (IntVector) parcels.getDataVector();
        due = (DateDayVector) root.getVector("due");
    }

    DeliveryVectors sized(int rows, int parcelCount) {
        root.getFieldVectors().forEach(vector -> vector.setInitialCapacity(rows));
        parcels.setInitialTotalCapacity(rows, parcelCount);
        root.allocateNew();
        return this;
    }

    void exportSized(List<Delivery> deliveries) {
        for (int i = 0; i < deliveries.size(); i++) {
            Delivery delivery = deliveries.get(i);
            stop.setIndexDefined(i);
            latitude.set(i, delivery.stop().latitude());
            longitude.set(i, delivery.stop().longitude());
            int next = parcels.startNewValue(i);
            for (int value : delivery.parcels()) {
                parcel.set(next++, value);
            }
            parcels.endValue(i, delivery.parcels().size());
            due.set(i, (int) delivery.due().toEpochDay());
        }
        root.setRowCount(deliveries.size());
        ArrowJava.exportAndRelease(root, null);
    }

    List<Delivery> read() {
        int rows = root.getRowCount();
        List<Delivery> deliveries = new ArrayList<>(rows);
        for (int i = 0; i < rows; i++) {
            int start = parcels.getElementStartIndex(i);
            int end = parcels.getElementEndIndex(i);
            List<Integer> values = new ArrayList<>(end - start);
            for (int j = start; j < end; j++) {
                values.add(parcel.get(j));
            }
            deliveries.add(new Delivery(
                    new Delivery.Stop(latitude.get(i), longitude.get(i)), values, LocalDate.ofEpochDay(due.get(i))));
        }
        return deliveries;
    }

    @Override
    public void close() {
        root.close();
    }
}
