package dev.arrowsmith.ipc;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Names;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns that are read from each record batch.
 *
 * @param field the schema of the result
 * @param chosen the position of each of its columns in the root
 */
record Projection(Column root, Field field, List<Integer> chosen) {
    static Projection whole(Column root) {
        return new Projection(
                root,
                root.field(),
                IntStream.range(0, root.children().size()).boxed().toList());
    }

    static Projection of(Column root, List<String> names) {
        List<Integer> chosen =
                names.stream().map(Names.ofChildren(root.field())::require).toList();
        List<Field> fields = chosen.stream().map(root.field().fields()::get).toList();
        return new Projection(root, root.field().withChildren(fields), chosen);
    }

    /** Reads the body that follows a header, and returns it as a checked array. */
    ImportedArray read(Header.OfBatch header, Input input, Dictionaries dictionaries, long firstRow) {
        try (BufferSet memory = new BufferSet();
                ImportedArray batch = ImportedArray.of(field, decode(header, input, dictionaries, memory), memory)) {
            ArrayNode node = batch.open(Memory.ALL, field, firstRow);
            for (int i = 0; i < chosen.size(); i++) {
                ValueCheck.checkChild(node, i, root.children().get(chosen.get(i)));
            }
            batch.retain();
            return batch;
        }
    }

    private ArraySpec decode(Header.OfBatch header, Input input, Dictionaries dictionaries, BufferSet memory) {
        BodyCursor body = new BodyCursor(header, input.body(header.bodyLength(), memory), memory);
        BatchDecoder decoder = new BatchDecoder(body, dictionaries, memory);
        boolean[] wanted = new boolean[root.children().size()];
        chosen.forEach(column -> wanted[column] = true);
        ArraySpec[] all = new ArraySpec[wanted.length];
        for (int i = 0; i < all.length; i++) {
            if (wanted[i]) {
                all[i] = decoder.column(root.children().get(i));
            } else {
                body.skip(root.children().get(i));
            }
        }
        body.requireEnd();
        ArraySpec[] columns = new ArraySpec[chosen.size()];
        Arrays.setAll(columns, i -> all[chosen.get(i)]);
        return ArraySpec.of(header.length(), 0, 0).withChildren(columns);
    }
}
