package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowUnit;
import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.peers.Python;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** With no {@code timezone}, each row keeps its own offset or zone. */
class ZonedTimesTest {
    private static final OffsetDateTime TOKYO = OffsetDateTime.parse("2025-01-01T00:30+09:00");
    private static final ZonedDateTime OVERLAP =
            ZonedDateTime.parse("2024-10-27T02:30:00.123456789+02:00[Europe/Paris]");

    private static final List<Event> EVENTS = List.of(
            new Event(TOKYO, TOKYO.toZonedDateTime()),
            new Event(null, null),
            new Event(OffsetDateTime.parse("1969-12-31T23:59:59.999999999-03:30"), OVERLAP),
            new Event(TOKYO.withOffsetSameLocal(ZoneOffset.MIN), OVERLAP.withLaterOffsetAtOverlap()),
            new Event(
                    TOKYO.withOffsetSameLocal(ZoneOffset.UTC),
                    LocalDateTime.of(1800, 1, 1, 0, 0).atZone(ZoneId.of("Asia/Kolkata"))));

    @ArrowRecord
    record Event(OffsetDateTime offset, ZonedDateTime zoned) {}

    @ArrowRecord
    record Inside(
            List<OffsetDateTime> list,
            Map<OffsetDateTime, ZonedDateTime> map,
            Set<ZonedDateTime> set,
            Optional<OffsetDateTime> maybe,
            ZonedDateTime at,
            @ArrowColumn(unit = ArrowUnit.SECONDS) OffsetDateTime far) {}

    record Converted(@ArrowColumn(timezone = "UTC") OffsetDateTime offset) {}

    @ArrowRecord
    record Point(Instant offset) {}

    @Test
    void theyComeBackEqual() {
        byte[] bytes = ArrowIpc.toBytes(ZonedTimesTest_EventArrow.exportStream(EVENTS, 2));

        assertThat(ZonedTimesTest_EventArrow.importStream(ArrowIpc.read(bytes)).toList())
                .isEqualTo(EVENTS);
        try (var view = ZonedTimesTest_EventArrow.view(ZonedTimesTest_EventArrow.export(EVENTS))) {
            assertThat(view.columns().zoned().get(3).toString())
                    .isEqualTo("2024-10-27T02:30:00.123456789+01:00[Europe/Paris]");
        }
    }

    @Test
    void alsoInContainers() {
        OffsetDateTime sameInstant = TOKYO.withOffsetSameInstant(ZoneOffset.UTC);
        List<Inside> rows = List.of(new Inside(
                Arrays.asList(TOKYO, null),
                Map.of(TOKYO, OVERLAP, sameInstant, OVERLAP),
                Set.of(OVERLAP, OVERLAP.withZoneSameInstant(ZoneId.of("Europe/Berlin"))),
                Optional.of(TOKYO),
                OVERLAP,
                TOKYO.withYear(9999)));

        assertThat(ZonedTimesTest_InsideArrow.importRows(ZonedTimesTest_InsideArrow.export(rows)))
                .isEqualTo(rows);
    }

    @Test
    void alsoFromDuckDb() {
        try (Adbc db = Adbc.duckdb()) {
            db.ingest("events", ZonedTimesTest_EventArrow.exportStream(EVENTS));

            assertThat(ZonedTimesTest_EventArrow.importStream(db.query("FROM events"))
                            .toList())
                    .isEqualTo(EVENTS);
        }
    }

    @Test
    void anOffsetWithSecondsIsRefused() {
        Event event = new Event(TOKYO.withOffsetSameLocal(ZoneOffset.of("+05:53:28")), null);

        assertFails(
                Code.VALUE,
                () -> ZonedTimesTest_EventArrow.export(List.of(event)),
                "offset",
                "+05:53:28",
                "ZonedDateTime");
    }

    @Test
    void aDeclaredZoneStillConverts() {
        assertThat(ZonedTimesTest_ConvertedArrow.importRows(
                        ZonedTimesTest_ConvertedArrow.export(List.of(new Converted(TOKYO)))))
                .containsExactly(new Converted(OffsetDateTime.parse("2024-12-31T15:30Z")));
    }

    @Test
    void anInstantReadsTheExtension() {
        assertThat(ZonedTimesTest_PointArrow.importRows(ZonedTimesTest_EventArrow.export(EVENTS.subList(0, 2))))
                .containsExactly(new Point(TOKYO.toInstant()), new Point(null));
    }

    @Test
    @Tag("peers")
    void pyarrowSeesTheCanonicalExtensionAndKeepsItInParquet() {
        try (Python python = new Python()) {
            python.putBatch("batch", ZonedTimesTest_EventArrow.export(EVENTS));
            python.run("""
                import io, pyarrow.parquet as pq
                batch.validate(full=True)
                field = batch.schema.field('offset')
                assert field.metadata == {
                    b'ARROW:extension:name': b'arrow.timestamp_with_offset', b'ARROW:extension:metadata': b''}, field
                assert field.type == pa.struct([
                    pa.field('timestamp', pa.timestamp('ns', 'UTC'), False), pa.field('offset_minutes', pa.int16(), False)])
                assert [child.null_count for child in (batch['offset'].field(0), batch['offset'].field(1))] == [0, 0]
                file = io.BytesIO()
                pq.write_table(pa.table(batch), file)
                """);

            assertThat(python.eval("batch['offset'].flatten()[1].to_pylist()"))
                    .isEqualTo("[540, None, -210, -1080, 0]");
            assertThat(python.eval("batch['offset'].field(0)[0].as_py().isoformat()"))
                    .isEqualTo("2024-12-31T15:30:00+00:00");
            assertThat(ZonedTimesTest_EventArrow.importStream(python.stream("pq.read_table(file)"))
                            .toList())
                    .isEqualTo(EVENTS);
        }
    }

    @Test
    @Tag("peers")
    void whatPyarrowMakesIsReadOrRefused() {
        try (Python python = new Python()) {
            python.run("""
                def event(minutes, zone):
                    at = pa.array([1735659000], pa.timestamp('s', 'UTC'))
                    offsets = pa.array([minutes], pa.int16()).dictionary_encode()
                    return pa.record_batch({
                        'offset': pa.StructArray.from_arrays([at, offsets], ['timestamp', 'offset_minutes']),
                        'zoned': pa.StructArray.from_arrays([at, pa.array([zone])], ['timestamp', 'zone'])})
                """);

            assertThat(ZonedTimesTest_EventArrow.importRows(python.data("event(540, 'Asia/Tokyo')")))
                    .containsExactly(new Event(TOKYO, TOKYO.atZoneSameInstant(ZoneId.of("Asia/Tokyo"))));
            assertFails(
                    Code.VALUE,
                    () -> ZonedTimesTest_EventArrow.importRows(python.data("event(1081, 'UTC')")),
                    "offset_minutes",
                    "1081");
            assertFails(
                    Code.VALUE,
                    () -> ZonedTimesTest_EventArrow.importRows(python.data("event(0, 'Mars')")),
                    "zone",
                    "Mars");
        }
    }
}
