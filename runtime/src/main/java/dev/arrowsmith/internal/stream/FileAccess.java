package dev.arrowsmith.internal.stream;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Carries over who may use a file. At no step may anyone open the new file who could not open the old one. */
final class FileAccess {
    private static final List<Set<PosixFilePermission>> GROUP_AND_OTHERS = List.of(
            Set.of(GROUP_READ, OTHERS_READ), Set.of(GROUP_WRITE, OTHERS_WRITE), Set.of(GROUP_EXECUTE, OTHERS_EXECUTE));

    private interface Change {
        void make() throws IOException;
    }

    private FileAccess() {}

    /** Creates an empty file with the access of an old one, or with less where this process may not grant the same. */
    static void createLike(Path old, Path file) throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (posix == null) {
            Files.createFile(file);
            AclFileAttributeView windows = Files.getFileAttributeView(old, AclFileAttributeView.class);
            if (windows != null) {
                Files.setAttribute(file, "acl:acl", windows.getAcl());
            }
            return;
        }
        PosixFileAttributes access = Files.readAttributes(old, PosixFileAttributes.class);
        Files.createFile(file, PosixFilePermissions.asFileAttribute(Set.of(OWNER_READ, OWNER_WRITE)));
        boolean sameGroup = isPermitted(() -> posix.setGroup(access.group()))
                || posix.readAttributes().group().equals(access.group());

        Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
        permissions.addAll(access.permissions());
        // With a list, the group's bits only cap its entries, and mean something else on a file without it.
        if (!(sameGroup ? LinuxAcl.copy(old, file) : LinuxAcl.isAbsent(old) && LinuxAcl.remove(file))) {
            permissions.retainAll(Set.of(OWNER_READ, OWNER_WRITE, OWNER_EXECUTE));
        } else if (!sameGroup) {
            // People move between the group and the others, so both keep only what both had.
            GROUP_AND_OTHERS.stream()
                    .filter(pair -> !access.permissions().containsAll(pair))
                    .forEach(permissions::removeAll);
        }
        posix.setPermissions(permissions);
        boolean _ = isPermitted(() -> posix.setOwner(access.owner()));
    }

    private static boolean isPermitted(Change change) throws IOException {
        try {
            change.make();
            return true;
        } catch (FileSystemException refused) {
            return false;
        }
    }
}
