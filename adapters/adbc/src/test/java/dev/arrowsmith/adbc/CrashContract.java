package dev.arrowsmith.adbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.testing.ChildJvm;
import java.io.IOException;
import java.time.Duration;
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
    private static final Duration PATIENCE = Duration.ofSeconds(170);
    private static final String DRIVERS = "-Darrowsmith.drivers=" + Peer.driverPrefix();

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
    void aFullHeapLeavesTheTableAsItWas(String fate) throws IOException {
        List<String> writes = List.of("REPLACE", "APPEND", "upsert", "updateAll", "transaction");
        String output = ChildJvm.output(start(fate, writes), PATIENCE);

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
    void scarceCarriersAndMemoryStopNothing() throws IOException {
        List<String> options = List.of(
                "-Djdk.virtualThreadScheduler.parallelism=2",
                // Before JDK 24, a thread in Object.wait() is lent another carrier.
                "-Djdk.virtualThreadScheduler.maxPoolSize=" + (Runtime.version().feature() < 24 ? 16 : 2),
                "-Darrowsmith.memory.limit=16m",
                DRIVERS);
        Process scarce = ChildJvm.start(options, Scarcity.class, peer.name(), peer.create(folder), location);
        assertThat(ChildJvm.output(scarce, PATIENCE))
                .contains("ingested [3000, 3000]", "statement ran: 7", "old result: ALLOC", "live bytes: 0");
    }

    private void reopen() {
        db.close();
        db = peer.open(location);
    }

    private Process start(String fate, List<String> writes) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(peer.name(), location, fate));
        arguments.addAll(writes);
        return ChildJvm.start(
                List.of("-Xmx16m", "-Djava.io.tmpdir=" + folder, DRIVERS),
                Victim.class,
                arguments.toArray(String[]::new));
    }
}
