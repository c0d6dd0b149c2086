package dev.arrowsmith.internal.stream;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.RunEnds;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Concatenates the layouts whose values point into a buffer or a child, and so must be shifted. No part is empty. */
record Rebasing(Field field, List<Part> parts, BufferSet buffers, long length) {
    ArraySpec variable() {
        long offsets = offsets();
        Buffer data = buffers.newBuffer(parts.stream().mapToLong(Rebasing::span).sum(), 1);
        long end = 0;
        for (Part part : parts) {
            if (span(part) > 0) {
                data.putBytes(end, part.node().buffers().data(), part.node().start(part.from()), span(part));
                end += span(part);
            }
        }
        return ArraySpec.of(length, 0, 0, offsets, data.seal(end));
    }

    ArraySpec list() {
        long offsets = offsets();
        List<Part> elements = parts.stream()
                .map(part -> new Part(
                        part.node().child(0),
                        part.node().start(part.from()),
                        part.node().start(part.to())))
                .toList();
        return ArraySpec.of(length, 0, 0, offsets).withChildren(child(0, elements));
    }

    ArraySpec listView() {
        int width = field.type().width();
        Buffer starts = buffers.newBuffer(length, width);
        Buffer sizes = buffers.newBuffer(length, width);
        List<Part> elements = new ArrayList<>();
        long next = 0;
        long base = 0;
        for (Part part : parts) {
            ArrayNode node = part.node();
            Extent used = new Extent();
            for (long row = part.from(); row < part.to(); row++) {
                used.add(node.start(row), node.isValid(row) ? node.size(row) : 0);
            }
            requireFits(node, base + used.size(), width);
            for (long row = part.from(); row < part.to(); row++, next++) {
                long size = node.isValid(row) ? node.size(row) : 0;
                starts.putInteger(next, width, size == 0 ? 0 : base + node.start(row) - used.from);
                sizes.putInteger(next, width, size);
            }
            elements.add(used.of(node.child(0)));
            base += used.size();
        }
        return ArraySpec.of(length, 0, 0, starts.seal(length * width), sizes.seal(length * width))
                .withChildren(child(0, elements));
    }

    ArraySpec denseUnion(long typeIds) {
        int cases = field.fields().size();
        Buffer offsets = buffers.newBuffer(length, Integer.BYTES);
        List<List<Part>> caseParts =
                Stream.<List<Part>>generate(ArrayList::new).limit(cases).toList();
        long[] bases = new long[cases];
        long next = 0;
        for (Part part : parts) {
            ArrayNode node = part.node();
            Extent[] used = Stream.generate(Extent::new).limit(cases).toArray(Extent[]::new);
            for (long row = part.from(); row < part.to(); row++) {
                used[node.caseOf(row)].add(node.caseRow(row), 1);
            }
            for (long row = part.from(); row < part.to(); row++) {
                int child = node.caseOf(row);
                offsets.putInt(next++, (int) (bases[child] + node.caseRow(row) - used[child].from));
            }
            for (int child = 0; child < cases; child++) {
                caseParts.get(child).add(used[child].of(node.child(child)));
                bases[child] += used[child].size();
                requireFits(node, bases[child], Integer.BYTES);
            }
        }
        ArraySpec[] children = new ArraySpec[cases];
        Arrays.setAll(children, i -> child(i, caseParts.get(i)));
        return ArraySpec.of(length, 0, typeIds, offsets.seal(length * Integer.BYTES))
                .withChildren(children);
    }

    ArraySpec runs() {
        int width = field.fields().getFirst().type().width();
        Buffer ends = buffers.newBuffer();
        List<Part> values = new ArrayList<>();
        long runs = 0;
        long base = 0;
        for (Part part : parts) {
            RunEnds source = part.node().runEnds();
            Part used = new Part(part.node().values(), source.runOf(part.from()), source.runOf(part.to() - 1) + 1);
            requireFits(part.node(), base + part.length(), width);
            ends.grow((runs + used.length()) * width);
            for (long run = used.from(); run < used.to(); run++) {
                ends.putInteger(runs++, width, base + Math.min(source.endOf(run), part.to()) - part.from());
            }
            values.add(used);
            base += part.length();
        }
        return ArraySpec.of(length, 0)
                .withChildren(ArraySpec.of(runs, 0, 0, ends.seal(runs * width)), child(1, values));
    }

    private long offsets() {
        int width = field.type().width();
        Buffer offsets = buffers.newBuffer(length + 1, width);
        offsets.putInteger(0, width, 0);
        long next = 1;
        long end = 0;
        for (Part part : parts) {
            for (long row = part.from(); row < part.to(); row++) {
                end += part.node().size(row);
                offsets.putInteger(next++, width, end);
            }
            requireFits(part.node(), end, width);
        }
        return offsets.seal(next * width);
    }

    private static long span(Part part) {
        return part.node().start(part.to()) - part.node().start(part.from());
    }

    private ArraySpec child(int index, List<Part> childParts) {
        return Concatenation.of(field.fields().get(index), childParts, buffers);
    }

    private static void requireFits(ArrayNode node, long value, int width) {
        if (value >>> (width * Byte.SIZE - 1) != 0) {
            String problem =
                    "the batches together reach " + value + ", which the " + width * Byte.SIZE + "-bit positions of "
                            + FieldText.brief(node.field()) + " cannot hold. Read the stream batch by batch";
            throw node.error(Code.VALUE, problem);
        }
    }
}
