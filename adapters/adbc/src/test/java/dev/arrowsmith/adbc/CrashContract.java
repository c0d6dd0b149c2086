package dev.arrowsmith.adbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Looks at a database after a JVM that wrote to it has really run out of heap, or was killed. */
@Timeout(180)
abstract class CrashContract extends Contract {
    private String location;

    CrashContract(Peer peer) {
        super(peer);
    }

    @BeforeEach
    void fill() {
        location = peer.create(folder);
        try (Adbc shared = peer.open(location)) {
            shared.ingest("items", Item.stream(0, 10));
            shared.ingest("log", Item.stream(0, 0));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"distinct", "hoards"})
    void aFullHeapLeavesTheTableAsItWas(String fate) throws IOException, InterruptedException {
        List<String> writes = List.of("REPLACE", "APPEND", "upsert", "updateAll", "transaction");
        Process victim = start(fate, writes);
        String output = new String(victim.getInputStream().readAllBytes(), UTF_8);
        assertThat(victim.waitFor()).as(output).isZero();

        reopen();
        assertThat(items("items")).isEqualTo(Item.range(0, 10));
        assertThat(items("log")).map(Item::name).containsExactlyInAnyOrderElementsOf(writes);
        assertThat(items("after REPLACE")).isEqualTo(Item.range(0, 3));
        assertThat(output).contains("live bytes: 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"upsert", "updateAll"})
    void aKilledProcessLeavesTheTableAsItWas(String write) throws IOException, InterruptedException {
        Process victim = start("killed", List.of(write));
        try {
            assertThat(victim.inputReader(UTF_8).lines().anyMatch(Victim.READY::equals))
                    .isTrue();
        } finally {
            victim.destroyForcibly().waitFor();
        }
        assertThat(folder).isDirectoryNotContaining("glob:**libduckdb*");
        reopen();
        assertThat(items("items")).isEqualTo(Item.range(0, 10));
    }

    @Test
    void scarceCarriersAndMemoryStopNothing() throws IOException, InterruptedException {
        List<String> options = List.of(
                "-Djdk.virtualThreadScheduler.parallelism=2",
                // Before JDK 24, a thread in Object.wait() is lent another carrier.
                "-Djdk.virtualThreadScheduler.maxPoolSize=" + (Runtime.version().feature() < 24 ? 16 : 2),
                "-Darrowsmith.memory.limit=16m");
        assertThat(OwnJvm.run(options, Scarcity.class, peer.name(), peer.create(folder), location))
                .contains("ingested [3000, 3000]", "statement ran: 7", "old result: ALLOC", "live bytes: 0");
    }

    private void reopen() {
        db.close();
        db = peer.open(location);
    }

    private Process start(String fate, List<String> writes) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(peer.name(), location, fate));
        arguments.addAll(writes);
        return OwnJvm.start(List.of("-Xmx32m", "-Djava.io.tmpdir=" + folder), Victim.class, arguments);
    }
}
