package dev.arrowsmith.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Which parts of a module use which, read from its class files. A part is a package, or one class of the module's own
 * package. A sealed interface there is a front door: its factories may call anything, and its implementation may name it.
 */
public final class Layers {
    private static final Pattern DEPENDENCY = Pattern.compile("(?m)^ +(\\S+) +-> +(\\S+)");

    private final String root;
    private final ClassLoader loader;

    /** The parts that each one uses, by their names below the module's package. */
    public final Map<String, Set<String>> uses = new TreeMap<>();

    /** Reads the module that has a class in its own package. */
    public Layers(Class<?> anchor) {
        this.root = anchor.getPackageName() + ".";
        this.loader = anchor.getClassLoader();
        DEPENDENCY.matcher(report(anchor)).results().forEach(use -> add(use.group(1), use.group(2)));
    }

    private static String report(Class<?> anchor) {
        StringWriter report = new StringWriter();
        PrintWriter out = new PrintWriter(report);
        try {
            Path classes = Path.of(anchor.getResource(anchor.getSimpleName() + ".class")
                            .toURI())
                    .getParent();
            int status = ToolProvider.findFirst("jdeps")
                    .orElseThrow()
                    .run(out, out, "-verbose:class", "-filter:none", classes.toString());
            assertThat(status).as("%s", report).isZero();
        } catch (URISyntaxException e) {
            throw new AssertionError(e);
        }
        return report.toString();
    }

    private void add(String user, String used) {
        if (user.startsWith(root)
                && used.startsWith(root)
                && !partOf(user).equals(partOf(used))
                && !isFrontDoor(partOf(user))) {
            uses.computeIfAbsent(partOf(user), part -> new TreeSet<>()).add(partOf(used));
        }
    }

    private String partOf(String type) {
        String name = type.substring(root.length()).replaceAll("\\$.*", "");
        return name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    private boolean isFrontDoor(String part) {
        try {
            return Character.isUpperCase(part.charAt(0))
                    && Class.forName(root + part, false, loader).isSealed();
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    /** Fails if a package reaches itself by way of another part. Classes of the module's own package may use each other. */
    public void assertOneWay() {
        assertThat(uses).isNotEmpty();
        for (String part : uses.keySet()) {
            if (Character.isLowerCase(part.charAt(0))) {
                assertThat(wayFrom(part, part, new HashSet<>()))
                        .as("a way from %s back to itself", part)
                        .isEmpty();
            }
        }
    }

    private List<String> wayFrom(String part, String goal, Set<String> seen) {
        for (String next : uses.getOrDefault(part, Set.of())) {
            List<String> rest = next.equals(goal) || !seen.add(next) ? List.of() : wayFrom(next, goal, seen);
            if (next.equals(goal) || !rest.isEmpty()) {
                return Stream.concat(Stream.of(next), rest.stream()).toList();
            }
        }
        return List.of();
    }
}
