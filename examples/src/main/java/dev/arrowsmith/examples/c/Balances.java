package dev.arrowsmith.examples.c;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.List;

/** The Java side of {@code balances.c}. */
final class Balances {
    private final MethodHandle function;

    /** Binds the function. The library must stay loaded until all that it returned is released. */
    Balances(SymbolLookup library) {
        FunctionDescriptor signature = FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS);
        function = Linker.nativeLinker().downcallHandle(library.find("balances").orElseThrow(), signature);
    }

    List<Balance> after(List<Transfer> transfers) throws Throwable {
        try (ArrowStream stream = ArrowStream.allocate()) {
            try (ArrowData batch = TransferArrow.export(transfers)) {
                int status = (int) function.invokeExact(batch.schemaStruct(), batch.arrayStruct(), stream.struct());
                if (status != 0) {
                    throw new IllegalStateException("balances failed with errno " + status);
                }
            }
            return BalanceArrow.importStream(stream).toList();
        }
    }
}
