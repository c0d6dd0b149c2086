package dev.arrowsmith.peers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the helper as its users do: in a Python process that hosts the JVM. */
@Tag("peers")
class JPypeTest {
    private static final Path PROJECT = Path.of("..").toAbsolutePath();
    private static final String PEERS = System.getProperty("arrowsmith.peers");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    @Test
    void theExampleRuns() throws Exception {
        assertThat(example("Trade.java", "trades.py"))
                .containsExactly(
                        "['ACME', 'GLOBEX', 'ACME']",
                        "[[0.04, 0.01], [0.01, 0.09]]",
                        "[Trade[id=2, symbol=GLOBEX, price=99.0]]",
                        "[Trade[id=1, symbol=ACME, price=12.5]]");
    }

    @Test
    void theEmbeddingsExampleRuns() throws Exception {
        assertThat(example("Embeddings.java", "embeddings.py")).containsExactly("(4, 26) sparrow");
    }

    private List<String> example(String source, String script) throws Exception {
        Path example = PROJECT.resolve("examples/python");
        String[] javac = {"-proc:full", "-cp", CLASS_PATH, "-d", folder.toString(), example + "/" + source};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac))
                .isZero();
        return python(PEERS, example.resolve(script)).lines().toList();
    }

    /** Each function in the script is a case of its own, and must leave no memory live. */
    @ParameterizedTest
    @ValueSource(strings = {"numpy_cases.py", "protocol_cases.py"})
    void theCasesHold(String script) throws Exception {
        run(resource(script) + "run_cases()\n");
    }

    @Test
    void consumersReadBatchesSlicesAndStreams() throws Exception {
        check("""
                import pandas as pd
                consumers = [
                    lambda source: pa.table(source).to_pydict(),
                    lambda source: pa.RecordBatchReader.from_stream(source).read_all().to_pydict(),
                    lambda source: pl.DataFrame(source).to_dict(as_series=False),
                    lambda source: pa.table(pd.DataFrame.from_arrow(source)).to_pydict(),
                ]
                for consume in consumers:
                    assert consume(TickArrow.export(Tick.range(0, 20))) == columns(0, 20)
                    assert consume(TickArrow.export(Tick.range(0, 0))) == columns(0, 0)
                    assert consume(TickArrow.exportStream(Tick.range(0, 20), 6)) == columns(0, 20)
                    with TickArrow.export(Tick.range(0, 20)) as batch:
                        assert consume(batch.slice(9, 5)) == columns(9, 14)
                        assert pa.record_batch(batch.slice(9, 5)).to_pydict() == columns(9, 14)
                assert pa.schema(TickArrow.field()) == pa.schema([("id", pa.int64(), False), ("symbol", pa.utf8())])
                assert pl.Series(Float64Rank1.export([1.0, 2.0], [True, False])).to_list() == [1.0, None]
                """);
    }

    @Test
    void aTensorPassesToNumPyAndBackWithoutACopy() throws Exception {
        check("""
                source = np.arange(6.0).reshape(2, 3)
                tensor = pa.FixedShapeTensorArray.from_numpy_ndarray(source)
                assert np.array(Float64Rank2.importArray(tensor)).tolist() == source.tolist()
                with Float64Rank2.view(tensor) as view:
                    assert view.segment().address() == source.ctypes.data

                matrix = pa.array(Float64Rank2.exportTensor(jpype.JArray.of(source))).to_numpy_ndarray()
                assert matrix.tolist() == source.tolist()
                assert ArrowMemory.liveExports() > 0
                """);
    }

    @Test
    void anyProducerBecomesAnArgument() throws Exception {
        check("""
                import pandas as pd
                batch = pa.record_batch(columns(0, 20))
                producers = [
                    lambda: batch.slice(4),
                    lambda: pa.Table.from_batches([batch.slice(4, 3), batch.slice(7)]),
                    lambda: pa.table(batch.slice(4)).to_reader(max_chunksize=5),
                    lambda: pl.DataFrame(columns(0, 20)).slice(4),
                    lambda: pd.DataFrame(columns(4, 20)),
                    lambda: batch.to_struct_array().slice(4),
                ]
                for produce in producers:
                    assert TickArrow.importRows(produce()).equals(Tick.range(4, 20))
                    assert TickArrow.importStream(produce()).toList().equals(Tick.range(4, 20))
                    with arrowsmith.to_data(produce()) as data, arrowsmith.to_stream(produce()) as stream:
                        assert data.length() == 16 and stream.field().children().size() == 2
                assert arrowsmith.to_field(batch.schema).children().get(1).name() == "symbol"
                assert "list has neither" in raised(lambda: arrowsmith.to_data([1, 2]))
                assert "symbol" in raised(lambda: TickArrow.importRows(batch.drop_columns("symbol")))
                """);
    }

    @Test
    void capsulesOwnTheirContentsUntilTheyAreDestroyed() throws Exception {
        check("""
                data = TickArrow.export(Tick.range(0, 5))
                stream = TickArrow.exportStream(Tick.range(0, 5))
                capsules = [data.__arrow_c_schema__(), *data.__arrow_c_array__(), stream.__arrow_c_stream__()]
                assert "ArrowException" in raised(lambda: pa.table(data))
                assert "ArrowException" in raised(lambda: pa.table(stream))
                while capsules:
                    assert ArrowMemory.liveExports() > 0
                    capsules.pop()
                assert ArrowMemory.liveBytes() == 0

                # The consumer's own exception passes the capsules' destructors unharmed.
                assert "ArrowInvalid" in raised(lambda: pa.record_batch(Float64Rank1.export([1.0])))
                assert "ZeroDivisionError" in raised(lambda: [TickArrow.field().__arrow_c_schema__(), 1 / 0])
                """);
    }

    @Test
    void aJavaSourcesErrorIsNotSwallowed() throws Exception {
        check("""
                for consume in (pa.table, pl.DataFrame):
                    assert "the feed dropped" in raised(lambda: consume(TickArrow.exportStream(Tick.failingAt(5), 2)))

                def swallow(source):
                    raised(lambda: pa.table(source))

                def swallow_inside_with():
                    with TickArrow.exportStream(Tick.failingAt(5), 2) as stream:
                        swallow(stream)

                assert raised(swallow_inside_with).startswith("java.lang.IllegalStateException")
                """);
    }

    @Test
    void aPythonSourcesErrorReachesJava() throws Exception {
        check("""
                def batches():
                    yield pa.record_batch(columns(1, 3))
                    raise ValueError("the socket closed")

                reader = pa.RecordBatchReader.from_batches(pa.record_batch(columns(1, 3)).schema, batches())
                assert "the socket closed" in raised(lambda: TickArrow.importStream(reader).toList())
                """);
    }

    @Test
    void theProcessExitsCleanlyWithEverythingAlive() throws Exception {
        run("""
                table = pa.table(TickArrow.export(Tick.range(0, 1000)))
                frame = pl.DataFrame(TickArrow.exportStream(Tick.range(0, 1000), 100))
                reader = pa.RecordBatchReader.from_stream(TickArrow.exportStream(Tick.range(0, 1000), 100))
                first = reader.read_next_batch()
                capsules = TickArrow.export(Tick.range(0, 3)).__arrow_c_array__()
                view = Float64Rank1.sharedView(pa.array(np.arange(9.0)))
                borrowed = np.asarray(Float64Rank1.view(np.arange(9.0)))
                wrapped = pa.array(arrowsmith.to_data(np.arange(9.0)))
                batches = iter(TickArrow.exportStream(Tick.range(0, 1000), 100))
                batch = next(batches)
                rows = jpype.JObject(TickArrow.importStream(table), "java.util.stream.Stream").onClose(lambda: None)
                unfinished = pa.RecordBatchReader.from_stream(TickArrow.exportStream(rows))
                TickArrow.importStream(table).filter(lambda tick: tick.id() > 3).count()
                jpype.JClass("java.lang.System").gc()
                """);
    }

    /** Python 3.12 ends a thread that waits for the GIL at exit, where later versions park it. It has no pyarrow. */
    @Test
    void anOlderPythonExitsCleanlyAfterJavaDroppedALambda() throws Exception {
        String prefix = System.getProperty("arrowsmith.python312");
        assumeTrue(prefix != null, "Set arrowsmith.python312 to a conda prefix with Python 3.12, JPype and NumPy");
        String script = """
                import jpype, numpy as np, arrowsmith
                jpype.startJVM("--enable-native-access=ALL-UNNAMED")
                Tick, TickArrow = (jpype.JClass("dev.arrowsmith.peers." + name) for name in ("Tick", "TickArrow"))
                alive = np.asarray(jpype.JClass("dev.arrowsmith.array.Float64Rank1").view(np.arange(3.0)))
                capsules = TickArrow.export(Tick.range(0, 3)).__arrow_c_array__()
                for _ in range(100):
                    TickArrow.importStream(TickArrow.exportStream(Tick.range(0, 3))).filter(lambda tick: True).count()
                print(alive)
                jpype.JClass("java.lang.System").gc()
                """;
        assertThat(python(prefix, Files.writeString(folder.resolve("script.py"), script)))
                .isEqualTo("[0. 1. 2.]\n");
    }

    /** Runs statements, and checks that no memory is live once their variables are gone. */
    private void check(String statements) throws Exception {
        run("def test():\n" + statements.indent(4) + "test()\nassert_no_leak()\n");
    }

    private void run(String statements) throws Exception {
        String script = resource("jpype_prelude.py") + statements;
        assertThat(python(PEERS, Files.writeString(folder.resolve("script.py"), script)))
                .isEmpty();
    }

    private static String resource(String name) throws IOException {
        try (InputStream source = JPypeTest.class.getResourceAsStream(name)) {
            return new String(source.readAllBytes(), UTF_8);
        }
    }

    /** Returns all that a script printed, after checking that it succeeded. */
    private String python(String prefix, Path script) throws Exception {
        Path output = folder.resolve("output.txt");
        ProcessBuilder builder = new ProcessBuilder(prefix + "/bin/python", "-B", script.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("CLASSPATH", folder + File.pathSeparator + CLASS_PATH);
        builder.environment()
                .put("PYTHONPATH", PROJECT.resolve("adapters/python").toString());
        builder.environment().remove("LD_PRELOAD");
        builder.environment().put("PYTHONHOME", prefix);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("the script ended")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        String printed = Files.readString(output);
        assertThat(process.exitValue()).as(printed).isZero();
        return printed;
    }
}
