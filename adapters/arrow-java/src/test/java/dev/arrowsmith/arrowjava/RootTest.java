package dev.arrowsmith.arrowjava;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.array.Int64Rank1;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.impl.UnionListWriter;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.Text;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RootTest extends WithAllocator {
    enum Side {
        BUY,
        SELL;

        static Side of(int id) {
            return id % 2 == 0 ? BUY : SELL;
        }
    }

    record Leg(String venue, double price) {}

    @ArrowRecord(metadata = "desk=rates")
    record Order(
            long id,
            @Nullable Boolean open,
            @Nullable String note,
            Side side,
            List<Leg> legs,
            Map<String, Integer> fills) {
        static Order of(int id) {
            return new Order(
                    id,
                    id % 3 == 0 ? null : id % 2 == 0,
                    id % 4 == 0 ? null : "né " + id,
                    Side.of(id),
                    Collections.nCopies(id % 3, new Leg("v" + id, id / 2.0)),
                    Map.of("k", id));
        }
    }

    @ArrowRecord
    record Id(long id) {}

    @ArrowRecord
    record Listed(List<Long> values) {}

    private static final List<Order> ORDERS =
            IntStream.range(0, 12).mapToObj(Order::of).toList();

    @Test
    void recordsArriveWithTheirDictionariesAndMetadata() {
        try (CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
                VectorSchemaRoot root =
                        ArrowJava.toRoot(allocator, RootTest_OrderArrow.export(ORDERS.subList(0, 2)), dictionaries)) {
            assertThat(root.getSchema().getCustomMetadata()).isEqualTo(Map.of("desk", "rates"));
            assertThat(values(root.getVector("note"), dictionaries)).containsExactly("null", "né 1");
            assertThat(values(root.getVector("side"), dictionaries)).containsExactly("BUY", "SELL");
            assertThat(values(root.getVector("legs"), dictionaries))
                    .containsExactly("[]", "[{\"venue\":\"v1\",\"price\":0.5}]");
        }
    }

    @Test
    void aListMayLearnItsElementsAfterTheRootIsMade() {
        ListVector lists = ListVector.empty("values", allocator);
        Schema before = new Schema(List.of(lists.getField()), Map.of("desk", "rates"));
        try (VectorSchemaRoot root = new VectorSchemaRoot(before, List.of(lists), 0)) {
            UnionListWriter writer = lists.getWriter();
            writer.startList();
            writer.writeBigInt(7);
            writer.endList();
            root.setRowCount(1);
            ArrowData batch = ArrowJava.take(allocator, root);
            assertThat(batch.field().metadata()).isEqualTo(Map.of("desk", "rates"));
            assertThat(RootTest_ListedArrow.importRows(batch)).containsExactly(new Listed(List.of(7L)));
            assertThat(root.getRowCount()).isZero();
        }
    }

    @Test
    void everySliceArrivesAndReturns() {
        try (ArrowData batch = RootTest_OrderArrow.export(ORDERS)) {
            for (int from = 0; from <= ORDERS.size(); from++) {
                for (int to = from; to <= ORDERS.size(); to++) {
                    assertArrives(batch.slice(from, to - from), ORDERS.subList(from, to));
                }
            }
        }
    }

    @Test
    void anOffsetBelowTheRootIsHonoured() {
        List<String> names = List.of("id", "open", "note", "side", "legs", "fills");
        try (ArrowData batch = RootTest_OrderArrow.export(ORDERS);
                ArrowData slice = batch.slice(9, 3)) {
            ArrowData[] columns = names.stream().map(slice::child).toArray(ArrowData[]::new);
            assertArrives(ArrowData.batch(names, columns), ORDERS.subList(9, 12));
        }
    }

    private void assertArrives(ArrowData batch, List<Order> expected) {
        try (CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
                VectorSchemaRoot root = ArrowJava.toRoot(allocator, batch, dictionaries)) {
            assertThat(values(root.getVector("note"), dictionaries))
                    .isEqualTo(expected.stream()
                            .map(order -> String.valueOf(order.note()))
                            .toList());
            assertThat(RootTest_OrderArrow.importRows(ArrowJava.take(allocator, root, dictionaries)))
                    .isEqualTo(expected);
        }
    }

    @Test
    void valuesAreNotCopiedEitherWay() {
        try (Int64Rank1.Writer writer = Int64Rank1.writer(1000)) {
            long address = writer.segment().address();
            try (VectorSchemaRoot root = ArrowJava.toRoot(allocator, ArrowData.batch(List.of("id"), writer.export()))) {
                assertThat(root.getVector("id").getDataBufferAddress()).isEqualTo(address);
                try (RootTest_IdArrow.View view = RootTest_IdArrow.view(ArrowJava.take(allocator, root))) {
                    assertThat(view.columns().id().segment().address()).isEqualTo(address);
                }
            }
        }
    }

    @Test
    void fillingARootAgainLeavesEarlierBatchesIntact() {
        List<ArrowData> batches = new ArrayList<>();
        BigIntVector ids = new BigIntVector("id", allocator);
        try (VectorSchemaRoot root = VectorSchemaRoot.of(ids)) {
            for (long id = 1; id <= 2; id++) {
                ids.reset();
                ids.setSafe(0, id);
                root.setRowCount(1);
                batches.add(ArrowJava.take(allocator, root));
                assertThat(root.getRowCount()).isZero();
            }
        }
        assertThat(batches.stream().map(RootTest_IdArrow::importRows))
                .containsExactly(List.of(new Id(1)), List.of(new Id(2)));
    }

    @Test
    void fillingARootAgainLeavesATakenSliceIntact() {
        BigIntVector ids = new BigIntVector("id", allocator);
        try (VectorSchemaRoot root = VectorSchemaRoot.of(ids)) {
            ids.setSafe(0, 1);
            ids.setSafe(1, 2);
            root.setRowCount(2);
            try (VectorSchemaRoot slice = root.slice(1, 1)) {
                ArrowData taken = ArrowJava.take(allocator, slice);
                ids.set(1, 99);

                assertThat(RootTest_IdArrow.importRows(taken)).containsExactly(new Id(2));
            }
        }
    }

    @Test
    void aRootThatWasNeverFilledIsAnEmptyBatch() {
        try (CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
                VectorSchemaRoot root = VectorSchemaRoot.create(
                        IntoArrowJava.schema(allocator, RootTest_OrderArrow.field(), dictionaries), allocator)) {
            ArrowData empty = ArrowJava.take(allocator, root, dictionaries);
            assertArrives(empty, List.of());
        }
    }

    @Test
    void aDictionaryMayBeFilledAgainForTheNextBatch() {
        DictionaryEncoding encoding = new DictionaryEncoding(0, false, null);
        IntVector indices = new IntVector("name", new FieldType(true, encoding.getIndexType(), encoding), allocator);
        List<ArrowData> batches = new ArrayList<>();
        try (VarCharVector texts = new VarCharVector("texts", allocator);
                VectorSchemaRoot root = VectorSchemaRoot.of(indices)) {
            for (String text : List.of("first", "other")) {
                texts.reset();
                texts.setSafe(0, new Text(text));
                texts.setValueCount(1);
                indices.setSafe(0, 0);
                root.setRowCount(1);
                batches.add(
                        ArrowJava.take(allocator, root, new MapDictionaryProvider(new Dictionary(texts, encoding))));
            }
        }

        assertThat(batches.stream().map(ReaderTest_TagArrow::importRows).flatMap(List::stream))
                .map(ReaderTest.Tag::name)
                .containsExactly("first", "other");
    }

    @Test
    void aMissingDictionaryLeavesTheRowsInTheRoot() {
        try (CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
                VectorSchemaRoot root = ArrowJava.toRoot(allocator, RootTest_OrderArrow.export(ORDERS), dictionaries)) {
            assertThatThrownBy(() -> ArrowJava.take(allocator, root))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll("'side'", "DictionaryProvider");
            assertThat(root.getRowCount()).isEqualTo(ORDERS.size());
        }
    }

    @Test
    void aDictionaryNeedsAnEmptyProvider() {
        assertFails(Code.TYPE, () -> ArrowJava.toRoot(allocator, RootTest_OrderArrow.export(ORDERS)))
                .hasMessageContainingAll("'side'", "CDataDictionaryProvider");
        try (CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
                VectorSchemaRoot root = ArrowJava.toRoot(allocator, RootTest_OrderArrow.export(ORDERS), dictionaries)) {
            assertThatThrownBy(() -> ArrowJava.toRoot(allocator, RootTest_OrderArrow.export(ORDERS), dictionaries))
                    .isInstanceOf(IllegalArgumentException.class);
            assertThat(values(root.getVector("side"), dictionaries)).startsWith("BUY", "SELL");
        }
    }
}
