package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.ArrowJava.ALLOCATOR;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** {@link Payment}, written by hand on Arrow Java. */
final class PaymentVectors implements AutoCloseable {
    private static final Schema SCHEMA = new Schema(List.of(
            Field.notNullable("id", ArrowJava.INT64),
            new Field(
                    "fees",
                    FieldType.notNullable(new ArrowType.Map(false)),
                    List.of(struct(
                            "entries",
                            false,
                            Field.notNullable("key", ArrowType.Utf8.INSTANCE),
                            Field.notNullable("value", ArrowJava.FLOAT64)))),
            struct(
                    "method",
                    false,
                    struct(
                            "Card",
                            true,
                            Field.notNullable("number", ArrowJava.INT64),
                            Field.notNullable("expiry", ArrowJava.INT32)),
                    struct("Wire", true, Field.notNullable("account", ArrowJava.INT64)))));

    private final VectorSchemaRoot root = VectorSchemaRoot.create(SCHEMA, ALLOCATOR);
    private final BigIntVector id = (BigIntVector) root.getVector("id");
    private final MapVector fees = (MapVector) root.getVector("fees");
    private final StructVector entries = (StructVector) fees.getDataVector();
    private final VarCharVector key = (VarCharVector) entries.getChild("key");
    private final Float8Vector value = (Float8Vector) entries.getChild("value");
    private final StructVector method = (StructVector) root.getVector("method");
    private final StructVector card = (StructVector) method.getChild("Card");
    private final BigIntVector number = (BigIntVector) card.getChild("number");
    private final IntVector expiry = (IntVector) card.getChild("expiry");
    private final StructVector wire = (StructVector) method.getChild("Wire");
    private final BigIntVector account = (BigIntVector) wire.getChild("account");

    PaymentVectors(int rows, int feeCount) {
        root.getFieldVectors().forEach(vector -> vector.setInitialCapacity(rows));
        fees.setInitialTotalCapacity(rows, feeCount);
        key.setInitialCapacity(feeCount, (double) Payment.KEY_BYTES * rows / feeCount);
        root.allocateNew();
    }

    private static Field struct(String name, boolean nullable, Field... members) {
        return new Field(name, new FieldType(nullable, ArrowType.Struct.INSTANCE, null), List.of(members));
    }

    void export(List<Payment> payments) {
        for (int i = 0; i < payments.size(); i++) {
            Payment payment = payments.get(i);
            id.set(i, payment.id());
            int next = fees.startNewValue(i);
            for (Map.Entry<String, Double> fee : payment.fees().entrySet()) {
                entries.setIndexDefined(next);
                key.set(next, fee.getKey().getBytes(UTF_8));
                value.set(next++, fee.getValue());
            }
            fees.endValue(i, payment.fees().size());
            method.setIndexDefined(i);
            switch (payment.method()) {
                case Payment.Card paid -> {
                    card.setIndexDefined(i);
                    number.set(i, paid.number());
                    expiry.set(i, paid.expiry());
                }
                case Payment.Wire paid -> {
                    wire.setIndexDefined(i);
                    account.set(i, paid.account());
                }
            }
        }
        root.setRowCount(payments.size());
        ArrowJava.exportAndRelease(root, null);
    }

    @Override
    public void close() {
        root.close();
    }
}
