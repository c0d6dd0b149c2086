package released;

import dev.arrowsmith.*;
import dev.arrowsmith.adbc.*;
import dev.arrowsmith.array.*;
import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/** A user's program. Each public method gets a copy of the stored files, and throws if a result is wrong. */
public final class Program {
    private Program() {}

    /** Wrote the stored files. */
    static void store(Path folder) throws IOException {
        try (Adbc db = Adbc.duckdb(folder.resolve("rows.duckdb"))) {
            db.ingest("rows", StoredArrow.exportStream(Stored.rows()));
            db.execute("COPY rows TO '" + folder.resolve("rows.parquet") + "' (FORMAT parquet)");
        }
        Files.write(folder.resolve("schemas.txt"), schemaLines());
    }

    public static void schemas(Path folder) throws IOException {
        List<String> stored = Files.readAllLines(folder.resolve("schemas.txt"));
        List<String> today = schemaLines();
        for (int i = 0; i < Math.min(stored.size(), today.size()); i++) {
            same(stored.get(i), today.get(i));
        }
        same(stored, today);
    }

    public static void duckDbFile(Path folder) {
        List<Stored> rows = Stored.rows();
        try (Adbc db = Adbc.duckdb(folder.resolve("rows.duckdb"))) {
            same(rows, StoredArrow.importStream(db.query("FROM rows ORDER BY id")).toList());
            same(2L, db.ingest("rows", StoredArrow.exportStream(rows), IngestMode.APPEND));
            same(List.of(rows.get(0), rows.get(0), rows.get(1), rows.get(1)),
                    StoredArrow.importStream(db.query("FROM rows ORDER BY id")).toList());
        }
    }

    public static void parquetFile(Path folder) {
        try (Adbc db = Adbc.duckdb()) {
            ArrowStream rows = db.query("FROM read_parquet(?)", folder.resolve("rows.parquet").toString());
            same(Stored.rows(), StoredArrow.importRows(rows.readAll()));
        }
    }

    public static void codecs(Path folder) throws IOException {
        roundTrips(NumbersArrow.CODEC, Numbers.rows());
        roundTrips(ScalarsArrow.CODEC, Scalars.rows());
        roundTrips(NestedArrow.CODEC, Nested.rows());
        roundTrips(StoredArrow.CODEC, Stored.rows());
        same(Nested.rows(), NestedArrow.importRows(NestedArrow.export(Nested.rows())));
        same(Nested.rows(), NestedArrow.importStream(NestedArrow.exportStream(Nested.rows().stream(), 1)).toList());
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            out.writeObject(NumbersArrow.CODEC);
        }
    }

    private static <T> void roundTrips(ArrowCodec<T> codec, List<T> rows) {
        List<T> many = Collections.nCopies(700, rows).stream().flatMap(List::stream).toList();
        try (ArrowData data = codec.export(many)) {
            data.validate();
            same(codec.field(), data.field());
            same(many.subList(1, 4), codec.importRows(data.slice(1, 3)));
            same(many, codec.importRows(data));
        }
        same(rows, codec.importStream(codec.exportStream(rows)).toList());
        same(rows, codec.importStream(codec.exportStream(rows, 1)).toList());
        same(rows, codec.importStream(codec.exportStream(rows.stream())).toList());
        same(rows, codec.importStream(codec.exportStream(rows.stream(), 1)).toList());
    }

    public static void aliasesAndMissingColumns(Path folder) {
        try (ArrowData all = NumbersArrow.export(Numbers.rows())) {
            List<String> names = all.field().children().stream().map(ArrowField::name).toList();
            List<String> renamed = names.stream().map(name -> name.equals("px") ? "price" : name).toList();
            same(Numbers.rows(), NumbersArrow.importRows(columns(all, names, renamed)));
            List<String> fewer = names.stream().filter(name -> !name.equals("px")).toList();
            same(null, NumbersArrow.importRows(columns(all, fewer, fewer)).get(0).decimal());
        }
    }

    private static ArrowData columns(ArrowData batch, List<String> names, List<String> newNames) {
        return ArrowData.batch(newNames, names.stream().map(batch::child).toArray(ArrowData[]::new));
    }

    public static void views(Path folder) {
        Numbers first = Numbers.rows().get(0);
        try (NumbersArrow.View view = NumbersArrow.view(NumbersArrow.export(Numbers.rows()))) {
            NumbersArrow.Columns columns = view.columns();
            same(2L, view.length());
            same(Numbers.rows().get(1), view.row(1));
            same(first.flag(), columns.flag().get(0));
            same(first.tiny(), columns.tiny().get(0));
            same(first.small(), columns.small().get(0));
            same(first.letter(), (char) columns.letter().get(0));
            same(first.number(), columns.number().get(0));
            same(first.big(), columns.big().get(0));
            same(first.single(), columns.single().get(0));
            same(first.precise(), columns.precise().get(0));
            same(first.narrow(), columns.narrow().get(0));
            same(first.half(), columns.half().get(0));
            same(true, columns.boxedLong().isNull(1));
            same(first.maybeInt(), columns.maybeInt().get(0));
            same(first.decimal(), columns.decimal().get(0));
        }
        try (ScalarsArrow.View view = ScalarsArrow.sharedView(ScalarsArrow.export(Scalars.rows()))) {
            Scalars row = Scalars.rows().get(0);
            StringColumnView text = view.columns().text();
            ColumnView<java.time.Instant> instants = view.columns().instant();
            ColumnView<java.time.DayOfWeek> days = view.columns().day();
            same(row, view.row(0));
            same(row.text(), text.get(0));
            same(row.repeated(), view.columns().repeated().get(0));
            same(row.instant(), instants.get(0));
            same(true, instants.isNull(1));
            same(row.day(), days.get(0));
        }
        try (NestedArrow.View view = NestedArrow.view(NestedArrow.export(Nested.rows()))) {
            Nested row = Nested.rows().get(0);
            ColumnView<Nested.Point> points = view.columns().point();
            ColumnView<List<List<Integer>>> lists = view.columns().lists();
            ColumnView<double[][]> matrices = view.columns().matrix();
            same(row, view.row(0));
            same(row.point(), points.get(0));
            same(row.lists(), lists.get(0));
            same(row.matrix(), matrices.get(0));
            same(row.dense(), view.columns().dense().get(0));
        }
    }

    public static void writers(Path folder) {
        try (NumbersArrow.Writer writer = NumbersArrow.writer()) {
            Numbers r = Numbers.rows().get(0);
            for (int narrow : new int[] {256, r.narrow()}) {
                try {
                    writer.addValues(r.flag(), r.tiny(), r.small(), r.letter(), r.number(), r.big(), r.single(),
                            r.precise(), r.boxedFlag(), r.boxedLong(), r.boxedSingle(), r.maybeInt(), r.maybeLong(),
                            r.maybeDouble(), narrow, r.unsigned(), r.half(), r.rounded(), r.decimal(), r.wide(),
                            r.decimal32(), r.decimal64(), r.whole(), null);
                } catch (ArrowException e) {
                    same(ArrowException.Code.VALUE, e.code());
                }
            }
            writer.add(Numbers.rows().get(1));
            same(2L, writer.size());
            same(Numbers.rows(), NumbersArrow.importRows(writer.export()));
        }
        try (ScalarsArrow.Writer writer = ScalarsArrow.writer()) {
            Scalars.rows().forEach(writer::add);
            same(Scalars.rows(), ScalarsArrow.importRows(writer.export()));
        }
        try (NestedArrow.Writer writer = NestedArrow.writer()) {
            for (Nested r : Nested.rows()) {
                writer.addValues(r.flags(), r.tinies(), r.smalls(), r.letters(), r.numbers(), r.bigs(), r.vector(),
                        r.matrix(), r.texts(), r.lists(), r.set(), r.map(), r.point(), r.box(), r.shape(), r.dense(),
                        r.sparse(), r.price(), r.years());
            }
            same(Nested.rows(), NestedArrow.importRows(writer.export()));
        }
    }

    public static void table(Path folder) {
        try (StringColumn note = StringColumn.create()) {
            note.append("first");
            note.append("second");
            Prices sent = new Prices(new long[] {1, 2}, new byte[] {0, 127}, new double[][] {{1, 2, 3}, {4, 5, 6}},
                    Arrays.asList("XPAR", null), note);
            Prices back = PricesArrow.importTable(PricesArrow.export(sent));
            try (StringColumn notes = back.note()) {
                same(List.of(sent.time(), sent.flags(), sent.levels(), sent.venue(), "first", "second"),
                        List.of(back.time(), back.flags(), back.levels(), back.venue(), notes.get(0), notes.get(1)));
            }
        }
    }

    private static List<String> schemaLines() {
        List<String> lines = new ArrayList<>();
        describe("Numbers", NumbersArrow.field(), lines);
        describe("Scalars", ScalarsArrow.field(), lines);
        describe("Nested", NestedArrow.field(), lines);
        describe("Stored", StoredArrow.field(), lines);
        describe("Prices", PricesArrow.field(), lines);
        try (ArrowData vector = Float64Rank1.export(new double[2]);
                ArrowData matrix = Int32Rank2.export(new int[2][3]);
                ArrowData cube = BoolRank3.export(new boolean[2][3][4]);
                ArrowData tensor = Float32Rank3.exportTensor(new float[2][3][4])) {
            describe("vector", vector.field(), lines);
            describe("matrix", matrix.field(), lines);
            describe("cube", cube.field(), lines);
            describe("tensor", tensor.field(), lines);
        }
        return lines;
    }

    private static void describe(String path, ArrowField field, List<String> lines) {
        lines.add(path + " " + field.format() + " " + field.flags() + " " + new TreeMap<>(field.metadata()));
        field.children().forEach(child -> describe(path + "." + child.name(), child, lines));
        if (field.dictionary() != null) {
            describe(path + "(dictionary)", field.dictionary(), lines);
        }
    }

    private static void same(Object expected, Object actual) {
        if (!Objects.equals(plain(expected), plain(actual))) {
            throw new AssertionError("Expected " + plain(expected) + ", but found " + plain(actual));
        }
    }

    /** Returns a value in a form whose {@code equals} looks into arrays. */
    private static Object plain(Object value) {
        if (value instanceof Record) {
            List<Object> parts = new ArrayList<>(List.of(value.getClass()));
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                try {
                    parts.add(plain(component.getAccessor().invoke(value)));
                } catch (ReflectiveOperationException e) {
                    throw new AssertionError(e);
                }
            }
            return parts;
        }
        if (value != null && value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value)).mapToObj(i -> plain(Array.get(value, i))).toList();
        }
        return value instanceof List<?> list ? list.stream().map(Program::plain).toList() : value;
    }
}
