package dev.arrowsmith.examples.lake;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.RecordSink;
import dev.arrowsmith.parquet.Filter;
import dev.arrowsmith.parquet.Parquet;
import dev.arrowsmith.parquet.ParquetOptions;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** Keeps events in a folder for each day. No file is ever rewritten, though the event's type changes. */
public final class EventLake {
    private final Path folder;

    EventLake(Path folder) {
        this.folder = folder;
    }

    /** Takes the folder to add to. */
    public static void main(String[] args) {
        EventLake lake = new EventLake(Path.of(args[0]));
        LocalDate monday = LocalDate.of(2026, 1, 5);
        LocalDate tuesday = monday.plusDays(1);
        lake.append(VisitArrow.CODEC, List.of(new Visit(monday, "/", 900), new Visit(tuesday, "/cart", 700)));
        lake.append(
                PageViewArrow.CODEC,
                List.of(new PageView(tuesday, "/pay", 30, 200), new PageView(tuesday, "/pay", 3000, 504)));
        lake.slowSince(tuesday).forEach(System.out::println);
    }

    /** Adds events as they come. Other processes may do the same, or read, meanwhile. */
    <T> void append(ArrowCodec<T> codec, Iterable<T> events) {
        ParquetOptions byDay = ParquetOptions.defaults().partitionBy("day");
        try (RecordSink<T> out = Parquet.folderWriter(folder, codec, byDay)) {
            for (T event : events) {
                out.add(event);
            }
            out.finish();
        }
    }

    /** Reads old and new files as the new type, and decodes none of an earlier day. */
    List<PageView> slowSince(LocalDate day) {
        Filter slow = Filter.ge("day", day).and(Filter.gt("millis", 500));
        try (Stream<PageView> views = Parquet.scan(folder).where(slow).records(PageViewArrow.CODEC)) {
            return views.toList();
        }
    }
}
