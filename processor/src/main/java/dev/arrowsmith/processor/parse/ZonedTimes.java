package dev.arrowsmith.processor.parse;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Column.Label;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.JavaType;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Mapping.Scalar;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.model.Shape;
import dev.arrowsmith.processor.model.Shape.Argument;
import dev.arrowsmith.processor.model.Shape.Member;
import dev.arrowsmith.processor.model.Shape.Property;
import dev.arrowsmith.processor.model.Struct;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** Describes an {@code OffsetDateTime} or {@code ZonedDateTime} as a struct of its instant and its offset or zone. */
final class ZonedTimes {
    /** Arrow's canonical extension, which also fixes the names, types and order of the two columns. */
    static final List<String> WITH_OFFSET =
            List.of("ARROW:extension:name=arrow.timestamp_with_offset", "ARROW:extension:metadata=");

    private ZonedTimes() {}

    /** Takes the mapping of the instant, which is in UTC. */
    static Struct struct(TypeUse type, Scalar instant, Site site) {
        boolean hasOffset = type.is(OffsetDateTime.class);
        Column timestamp = column("timestamp", "timestamp", mention(Instant.class, site), instant);
        Column zone = hasOffset ? offset(site) : zone(site);
        List<Property> properties =
                List.of(property(timestamp, "toInstant"), property(zone, hasOffset ? "getOffset" : "getZone"));
        List<Argument> arguments = properties.stream()
                .map(property -> new Argument(property.name(), property.type(), false))
                .toList();
        return new Struct(
                type.java().name(),
                List.of(timestamp, zone),
                hasOffset ? WITH_OFFSET : List.of(),
                new Shape("ofInstant", Shape.Subclasses.NONE, properties, arguments));
    }

    private static Column offset(Site site) {
        ClassName type = mention(ZoneOffset.class, site);
        Column minutes = column("stored", "stored", TypeName.SHORT, new Scalar(ScalarType.SHORT, "s"));
        return column(
                "offset", "offset_minutes", type, new Mapping.Adapted(type, new Conversion.OffsetMinutes(), minutes));
    }

    private static Column zone(Site site) {
        ClassName type = mention(ZoneId.class, site);
        Column id = column("stored", "stored", mention(String.class, site), new Scalar(ScalarType.STRING, "u"));
        return column("zone", "zone", type, new Mapping.Adapted(type, Conversion.Jdk.ZONE_ID, id));
    }

    private static Column column(String identifier, String name, TypeName type, Mapping mapping) {
        return new Column(identifier, new JavaType(type, List.of(), List.of(), false), Label.of(name), mapping);
    }

    private static Property property(Column column, String getter) {
        return new Property(
                column.identifier(), column.type().name(), new Member(getter, Member.Form.METHOD), null, null);
    }

    private static ClassName mention(Class<?> type, Site site) {
        site.home().mention(site.home().elements().getTypeElement(type.getName()));
        return ClassName.get(type);
    }
}
