package dev.arrowsmith.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.peers.Python;
import dev.arrowsmith.testing.ChildJvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a write leaves as it was: who may use the file, its links, and its folder. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It uses owners, signals and access control lists as Linux has them")
@Timeout(120)
class FileReplacementTest {
    private static final int NOBODY = 65534;

    /** The owner and the user 1234 may read and write, and nobody else. */
    private static final String ACL = """
        import os, struct
        entries = [(1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
        acl = struct.pack('<i', 2) + b''.join(struct.pack('<HHi', *entry) for entry in entries)
        """;

    @TempDir
    Path folder;

    private Path path;

    @BeforeEach
    void writeTheOldFile() {
        path = folder.resolve("data.arrow");
        ArrowIpc.write(path, Num.range(2, 2));
    }

    @Test
    void theOwnerAndGroupStayFromTheFirstByteOn() throws IOException {
        assumeTrue(Files.getAttribute(path, "unix:uid").equals(0), "Only root can give a file away");
        Files.setAttribute(path, "unix:uid", NOBODY);
        Files.setAttribute(path, "unix:gid", NOBODY);
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r-----"));
        String before = access(path);
        List<String> during = new ArrayList<>();

        ArrowIpc.write(path, NumArrow.exportStream(Stream.of(7L).map(n -> {
            files().forEach(file -> during.add(access(file)));
            return new Num(n);
        })));

        assertThat(during).containsExactly(before, before);
        assertThat(access(path)).isEqualTo(before);
        assertThat(Num.values(ArrowIpc.read(path))).containsExactly(7L);
    }

    @Tag("peers")
    @Test
    void anAccessControlListStays() {
        try (Python python = Peers.python(path)) {
            python.run(ACL + "os.setxattr(path, 'system.posix_acl_access', acl)");

            ArrowIpc.write(path, Num.range(1, 1));

            python.run("assert os.getxattr(path, 'system.posix_acl_access') == acl");
        }
    }

    @Tag("peers")
    @Test
    void theFoldersDefaultListGivesNobodyNewAccess() throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r-----"));
        String before = access(path);
        try (Python python = Peers.python(path)) {
            python.run(ACL + "os.setxattr(os.path.dirname(path), 'system.posix_acl_default', acl)");

            ArrowIpc.write(path, Num.range(1, 1));

            python.run("assert 'system.posix_acl_access' not in os.listxattr(path)");
        }
        assertThat(access(path)).isEqualTo(before);
    }

    @Test
    void danglingLinksStayAndTheirFileIsCreated() throws IOException {
        Path inner = Files.createSymbolicLink(folder.resolve("inner"), Path.of("new.arrow"));
        Path outer = Files.createSymbolicLink(folder.resolve("outer"), Path.of("inner"));

        ArrowIpc.write(outer, Num.range(1, 1));

        assertThat(List.of(inner, outer)).allMatch(Files::isSymbolicLink);
        assertThat(Num.values(ArrowIpc.read(folder.resolve("new.arrow")))).containsExactly(0L);
    }

    @Test
    void aLoopOfLinksIsRefused() throws IOException {
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));

        assertThatThrownBy(() -> ArrowIpc.write(loop, Num.range(1, 1))).isInstanceOf(UncheckedIOException.class);
        assertThat(loop).isSymbolicLink();
    }

    @Test
    void theFolderIsSyncedAfterTheRename() throws IOException {
        Path recorded = folder.resolve("forces.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            ArrowIpc.write(path, Num.range(1, 1));
            recording.dump(recorded);
        }

        assertThat(RecordingFile.readAllEvents(recorded))
                .extracting(event -> Path.of(event.getString("path")).normalize())
                .hasSize(2)
                .endsWith(folder.toRealPath());
    }

    @Test
    void sigtermLeavesTheOldFileAndNoOther() throws Exception {
        terminateMidway("stall");

        assertThat(Num.values(ArrowIpc.read(path))).containsExactly(0L, 1L);
        assertThat(files()).containsExactly(path);
    }

    @Test
    void aShutdownHookMayStillLetTheWriteFinish() throws Exception {
        terminateMidway("finish");

        assertThat(Num.values(ArrowIpc.read(path))).containsExactly(7L);
        assertThat(files()).containsExactly(path);
    }

    private void terminateMidway(String mode) throws IOException, InterruptedException {
        Process writer = ChildJvm.start(Child.class, mode, path.toString());
        try {
            assertThat(writer.inputReader().readLine()).isEqualTo("midway");
            assertThat(files()).hasSize(2);
            writer.toHandle().destroy();
            writer.waitFor();
        } finally {
            writer.destroyForcibly();
        }
    }

    private List<Path> files() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String access(Path file) {
        try {
            return Files.readAttributes(file, "unix:uid,gid,mode").toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static final class Child {
        private Child() {}

        public static void main(String[] arguments) {
            CompletableFuture<Long> row = new CompletableFuture<>();
            CompletableFuture<Long> written = new CompletableFuture<>();
            if (arguments[0].equals("finish")) {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                    row.completeOnTimeout(7L, 300, TimeUnit.MILLISECONDS).join();
                    written.join();
                }));
            }
            written.complete(ArrowIpc.write(
                    Path.of(arguments[1]), NumArrow.exportStream(Stream.of(row).map(next -> {
                        System.out.println("midway");
                        return new Num(next.join());
                    }))));
        }
    }
}
