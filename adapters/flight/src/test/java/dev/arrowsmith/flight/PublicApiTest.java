package dev.arrowsmith.flight;

import dev.arrowsmith.testing.PublicApi;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PublicApiTest {
    @Test
    void isWhatTheListingSays() throws IOException, ClassNotFoundException {
        PublicApi.assertUnchanged();
    }
}
