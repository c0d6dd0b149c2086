package dev.arrowsmith.examples.c;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.arrowsmith.ArrowException.Code;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The library is built with a Unix compiler's options")
class BalancesTest {
    private static Balances balances;

    @BeforeAll
    static void compile(@TempDir Path folder) throws InterruptedException, IOException {
        Path library = folder.resolve(System.mapLibraryName("balances"));
        String[] command = {
            "cc", "-Wall", "-Wextra", "-shared", "-fPIC", "-o", library.toString(), "src/main/c/balances.c"
        };
        Process compiler;
        try {
            compiler = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException e) {
            compiler = abort("The example needs a C compiler named cc on the PATH");
        }
        assertThat(new String(compiler.getInputStream().readAllBytes(), UTF_8)).isEmpty();
        assertThat(compiler.waitFor()).isZero();
        balances = new Balances(SymbolLookup.libraryLookup(library, Arena.global()));
    }

    @Test
    void eachBalanceIsTheSumSoFar() throws Throwable {
        List<Transfer> transfers =
                LongStream.range(0, 2500).mapToObj(n -> new Transfer("rent", n)).toList();
        assertThat(balances.after(transfers))
                .isEqualTo(LongStream.range(0, 2500)
                        .mapToObj(n -> new Balance(n * (n + 1) / 2))
                        .toList());
        assertThat(balances.after(List.of())).isEmpty();
    }

    @Test
    void theStreamsErrorReachesJava() {
        Transfer most = new Transfer("all", Long.MAX_VALUE);
        assertFails(Code.STREAM, () -> balances.after(List.of(most, most)), "the balance overflows");
    }
}
