package second;

import dev.arrowsmith.*;
import dev.arrowsmith.adbc.*;
import dev.arrowsmith.ipc.*;
import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/**
 * A user's program of the second format. Each public method gets a copy of the stored files, and throws if a result is
 * wrong. Some also get the reader of Parquet, or the library of SQLite's driver.
 */
public final class Program {
    private Program() {}

    /** Wrote the stored files. */
    static void store(Path folder, BiConsumer<Path, ArrowStream> parquet, Path sqlite) throws IOException {
        for (Compression compression : Compression.values()) {
            String name = "wide-" + compression.name().toLowerCase(Locale.ROOT);
            ArrowIpc.write(folder.resolve(name + ".arrow"), WideArrow.exportStream(Wide.rows(), 2), compression);
            Files.write(folder.resolve(name + ".arrows"),
                    ArrowIpc.toBytes(WideArrow.exportStream(Wide.rows(), 2), compression));
        }
        ArrowIpc.write(folder.resolve("accounts.arrow"), AccountArrow.exportStream(Account.rows()));
        parquet.accept(folder.resolve("wide.parquet"), WideArrow.exportStream(Wide.rows()));
        parquet.accept(folder.resolve("accounts.parquet"), AccountArrow.exportStream(Account.rows()));
        try (Adbc db = open(folder, sqlite)) {
            db.ingest("flat", FlatArrow.exportStream(Flat.rows()));
        }
        Files.write(folder.resolve("schemas-2.txt"), schemaLines());
    }

    public static void schemas(Path folder) throws IOException {
        same(Files.readAllLines(folder.resolve("schemas-2.txt")), schemaLines());
    }

    public static void ipcFilesAndStreams(Path folder) throws IOException {
        for (String name : List.of("wide-none", "wide-lz4", "wide-zstd")) {
            for (Path path : List.of(folder.resolve(name + ".arrow"), folder.resolve(name + ".arrows"))) {
                same(Wide.rows(), WideArrow.importStream(ArrowIpc.read(path)).toList());
                same(Wide.rows(), WideArrow.importStream(ArrowIpc.read(Files.readAllBytes(path))).toList());
            }
            try (ArrowFile file = ArrowIpc.open(folder.resolve(name + ".arrow"))) {
                same(WideArrow.field().children().toString(), file.field().children().toString());
                same(Wide.rows().subList(2, 4), WideArrow.importRows(file.batch(1)));
            }
            try (InputStream in = Files.newInputStream(folder.resolve(name + ".arrows"))) {
                same(Wide.rows(), WideArrow.importStream(ArrowIpc.read(in)).toList());
            }
        }
    }

    public static void ipcFileOfAClass(Path folder) {
        same(Account.rows().toString(),
                AccountArrow.importStream(ArrowIpc.read(folder.resolve("accounts.arrow"))).toList().toString());
    }

    public static void parquetFile(Path folder, Function<Path, ArrowStream> parquet) {
        same(Wide.rows(), WideArrow.importStream(parquet.apply(folder.resolve("wide.parquet"))).toList());
    }

    public static void parquetFileOfAClass(Path folder, Function<Path, ArrowStream> parquet) {
        same(Account.rows().toString(),
                AccountArrow.importStream(parquet.apply(folder.resolve("accounts.parquet"))).toList().toString());
    }

    public static void sqliteTable(Path folder, Path sqlite) {
        List<Flat> rows = Flat.rows();
        try (Adbc db = open(folder, sqlite)) {
            same(rows, FlatArrow.importStream(db.query("SELECT * FROM flat ORDER BY id")).toList());
            same((long) rows.size(), db.ingest("flat", FlatArrow.exportStream(rows), IngestMode.APPEND));
            same(rows.stream().flatMap(row -> Stream.of(row, row)).toList(),
                    FlatArrow.importStream(db.query("SELECT * FROM flat ORDER BY id")).toList());
        }
    }

    private static Adbc open(Path folder, Path sqlite) {
        return Adbc.open(sqlite, Map.of("uri", folder.resolve("flat.sqlite").toString()));
    }

    private static List<String> schemaLines() {
        List<String> lines = new ArrayList<>();
        describe("Account", AccountArrow.field(), lines);
        describe("Flat", FlatArrow.field(), lines);
        describe("Wide", WideArrow.field(), lines);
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
