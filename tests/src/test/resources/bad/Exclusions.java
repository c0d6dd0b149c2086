package bad;

import dev.arrowsmith.*;
import java.lang.annotation.*;
import java.util.Optional;

class Exclusions {
    @Target({ElementType.FIELD, ElementType.METHOD})
    @interface JsonIgnore { boolean value() default true; }

    @interface JsonIgnoreProperties { String[] value(); boolean allowGetters() default false; }

    enum Access { AUTO, WRITE_ONLY }

    @interface JsonProperty { Access access(); }

    @interface JsonbTransient {}

    @interface Transient {}

    @interface XmlTransient {}

    interface Principal {
        @JsonIgnore String getInherited();
    }

    @JsonIgnoreProperties(value = "shown", allowGetters = true)
    static class Base {}

    @ArrowRecord
    @JsonIgnoreProperties({"listed", "absent"})
    static class User extends Base implements Principal {
        // error: User.password: @JsonIgnore says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        @JsonIgnore String password;
        // error: User.jpa: @Transient says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        @Transient String jpa;
        // error: User.xml: @XmlTransient says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        @XmlTransient String xml;
        // error: User.jsonb: @JsonbTransient says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        @JsonbTransient String jsonb;
        // error: User.writeOnly: @JsonProperty says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        @JsonProperty(access = Access.WRITE_ONLY) String writeOnly;
        // error: User.listed: @JsonIgnoreProperties says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        String listed;
        // error: User.byGetter: @JsonIgnore says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        String byGetter;
        // error: User.byPrivateGetter: @Transient says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        String byPrivateGetter;
        // error: User.byOptional: @JsonIgnore says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        String byOptional;
        // error: User.bySetter: @JsonIgnore says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        String bySetter;
        // error: User.inherited: @JsonIgnore says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        String inherited;
        // error: User.ours: @ArrowIgnore says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        String ours;

        @JsonIgnore @ArrowIgnore String left;
        @JsonIgnore @ArrowColumn String kept;
        @JsonIgnore(false) String allowed;
        @JsonProperty(access = Access.AUTO) String named;
        @Transient transient String both;
        String shown;

        @JsonIgnore String getByGetter() { return byGetter; }
        @Transient private String getByPrivateGetter() { return byPrivateGetter; }
        @JsonIgnore Optional<String> getByOptional() { return Optional.empty(); }
        @JsonIgnore void setBySetter(String value) {}
        @ArrowIgnore void setOurs(String value) {}
        @JsonIgnore int getDerived() { return 0; }
        @Override public String getInherited() { return inherited; }
    }

    @ArrowRecord
    static class Created {
        // error: Created.pin: @JsonProperty says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        final String pin;

        Created(@JsonProperty(access = Access.WRITE_ONLY) String pin) { this.pin = pin; }
    }

    record Secret(@JsonIgnore String token) {}

    @ArrowRecord
    record Session(
        // error: Session.key: @JsonIgnore says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        @JsonIgnore String key,
        // error: Session.nested.token: @JsonIgnore says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        Secret nested) {}

    @ArrowValue
    record Password(
        // error: Password.text: @JsonIgnore says to leave this field out, but it would be a column. Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it.
        @JsonIgnore String text) {}
}
