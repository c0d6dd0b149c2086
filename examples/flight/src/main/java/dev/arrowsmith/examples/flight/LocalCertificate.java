package dev.arrowsmith.examples.flight;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.ServerCredentials;
import io.grpc.TlsServerCredentials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.net.ssl.KeyManagerFactory;

/** Stands in for the certificate that a real service is issued. */
final class LocalCertificate {
    private static final String ALIAS = "server";

    private LocalCertificate() {}

    /** Makes a key for this machine, and writes the certificate that clients must trust. The key is kept in no file. */
    static ServerCredentials generate(Path certificate)
            throws IOException, GeneralSecurityException, InterruptedException {
        Path folder = Files.createTempDirectory("flight");
        Path store = folder.resolve("server.p12");
        String password = UUID.randomUUID().toString();
        try {
            keytool(
                    store,
                    password,
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-groupname",
                    "secp256r1",
                    "-dname",
                    "CN=localhost",
                    "-ext",
                    "SAN=ip:127.0.0.1");
            keytool(store, password, "-exportcert", "-rfc", "-file", certificate.toString());
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(KeyStore.getInstance(store.toFile(), password.toCharArray()), password.toCharArray());
            return TlsServerCredentials.newBuilder()
                    .keyManager(keys.getKeyManagers())
                    .build();
        } finally {
            Files.deleteIfExists(store);
            Files.delete(folder);
        }
    }

    private static void keytool(Path store, String password, String... arguments)
            throws IOException, InterruptedException {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        List<String> command = new ArrayList<>(
                List.of(keytool, "-keystore", store.toString(), "-alias", ALIAS, "-storepass:env", "PASSWORD"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("PASSWORD", password);
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("keytool failed: " + printed);
        }
    }
}
