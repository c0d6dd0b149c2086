package dev.arrowsmith.processor.report;

import com.palantir.javapoet.CodeBlock;
import java.util.Locale;

/** Every error of the processor. Each gives the cause and then the fix; a component's path is put in front. */
public enum Message {
    // The annotated declaration
    NOT_A_RECORD("@%s is for records, and %s is not one. Make it a record, or remove the annotation."),
    NOT_A_CLASS("@%s is for records and classes, and %s is neither. Remove the annotation."),
    NOT_A_COMPONENT("@ArrowColumn is for a record's components and a class's instance fields, and %s is neither."
            + " Move it to one."),
    CANNOT_BE_LISTED("'types' is for records and classes from outside the JDK, and %s is not one."
            + " Remove it, and list an adapter if it has no mapping."),
    RECORD_AND_TABLE("%s has both @ArrowRecord and @ArrowTable. Keep @ArrowRecord if an instance is one row,"
            + " or @ArrowTable if it holds whole columns."),
    PRIVATE_RECORD("%s is private, so generated code cannot reach it. Remove 'private' from %s."),
    GENERIC_TABLE("%s is generic, which an @ArrowTable cannot be. Replace its type parameters with concrete types."),
    CLASS_NAME_TAKEN("%s needs the class name %s, which is taken. Rename the record or the other class."),
    HIDDEN_BY_MEMBER("%s in the unnamed package would be hidden by the generated class %s.%1$s."
            + " Rename it, or move it into a package."),
    STALE_OUTPUT("%s was generated from an earlier %s, and the compiler will not replace it. Clean the build."),
    OTHER_RUNTIME("Generated code needs version %d of dev.arrowsmith.spi, but the runtime has version %d."
            + " Give arrowsmith-processor and arrowsmith-runtime the same version."),
    CANNOT_WRITE("Cannot write %s: %s"),

    // Classes
    ABSTRACT_CLASS(
            "%s is abstract, so import cannot create one. List its subclasses in @ArrowSubtypes, or make it sealed."),
    SEALED_CONCRETE("%s is sealed but not abstract, so a subclass would lose its own fields."
            + " Make it abstract, or list its subclasses in @ArrowSubtypes."),
    INNER_CLASS("%s is an inner class, so import cannot create one. Make it static."),
    JDK_SUPERCLASS("%s extends %s, whose state is hidden in the JDK. Convert it with an adapter."),
    NO_CONSTRUCTOR("%s has no accessible constructor whose parameters all have the name and type of a field."
            + " Add one, which may take nothing, or give %s @ArrowRecord(exportOnly = true)."),
    NO_PARAMETER_NAMES("the class file of %s has no parameter names, which alone match its constructor to its fields."
            + " Compile it with -parameters, or convert it with an adapter."),
    UNREADABLE("generated code cannot read this field. Add '%s', or mark the field @ArrowIgnore."),
    UNSUITABLE_GETTER("generated code cannot read this field, since %s() is not accessible or not of its type."
            + " Add '%s', or mark the field @ArrowIgnore."),
    KOTLIN_HIDES("Java cannot read this Kotlin property, since it is of a value class, delegated or not public."
            + " Use an @ArrowValue data class for a value class, make it public, or mark its field @ArrowIgnore."),
    UNRESTORABLE("import cannot restore this field."
            + " Add 'void set%s(%s value)' or a constructor that takes it, mark it @ArrowIgnore,"
            + " or give %s @ArrowRecord(exportOnly = true)."),
    HIDDEN_SETTER("import cannot restore this field, since %s is not accessible."
            + " Make that public, mark the field @ArrowIgnore, or give %s @ArrowRecord(exportOnly = true)."),
    FINAL_FIELD("import cannot restore this final field."
            + " Give the constructor a parameter named %s, mark it @ArrowIgnore,"
            + " or give %s @ArrowRecord(exportOnly = true)."),
    HIDDEN_FIELD("this field hides one of %s, and an accessor could belong to either. Rename or remove one."),
    NOT_A_GETTER("@ArrowColumn is on a method that is no field's getter, and only fields are columns."
            + " Move it to a field."),
    IGNORED_COLUMN("@ArrowColumn is on a field that is transient or has @ArrowIgnore. Remove one of the two."),
    EXCLUDED_ELSEWHERE("@%s says to leave this field out, but it would be a column."
            + " Give the field @ArrowIgnore to leave it out, or @ArrowColumn to store it."),
    THROWS_CHECKED("%s throws the checked exception %s. Catch it there, and throw an unchecked one."),
    TOO_WIDE("%s has more columns than the %d parameters of a Java method, where a long or double counts twice."
            + " Move some into a nested type that is not flattened."),
    VALUE_FIELDS("%s has %d fields, and an @ArrowValue has one. Use @ArrowRecord, or @ArrowIgnore on the others."),
    VALUE_NULLABLE("an empty %s would be stored as a null one."
            + " Let it always have a value, and make the component that holds it nullable."),
    VALUE_HAS_NO_COLUMN("'%s' has no effect inside the @ArrowValue %s. Move it to the component that holds one."),
    NOTHING_TO_FLATTEN(
            "%s is not stored as a record's or class's columns, so it cannot be flattened. Remove 'flatten'."),

    // Types
    UNRESOLVED("cannot find %s. Import it, or put it on the class path."),
    UNSUPPORTED_TYPE("%s has no Arrow mapping. Use a supported type, or convert it with @ArrowColumn(adapter = ...)."),
    USE_INSTEAD("%s has no Arrow mapping. Declare it as %s, or convert it with @ArrowColumn(adapter = ...)."),
    UNANNOTATED_CLASS("%s is a class with no annotation. Add %s to it,"
            + " or list it in this package's @ArrowMappings(types = ...)."),
    NOT_COMPARABLE("import cannot sort a %s, since %s is not Comparable. Declare a Set or Map, which keeps its order."),
    RAW_TYPE("%s is a raw type. Give it concrete type arguments."),
    WILDCARD("the wildcard %s leaves open what import should create. Use a concrete type."),
    INACCESSIBLE("generated code in %s cannot reach %s. Make it public, or not private if it is in that package."),
    RECURSIVE("%s contains itself, and an Arrow schema cannot."
            + " Mark the field that leads back @ArrowIgnore, or refer to it by an id."),
    TOO_DEEP("the schema nests more than %d levels deep. Flatten it, or use an adapter."),
    EMPTY_ENUM("the enum %s has no constants, so it has no value to store. Add one, or use Void."),
    NESTED_OPTIONAL("%s has two ways to be empty, and Arrow has one null. Use a single Optional."),
    NULLABLE_KEY("a map's key cannot be %s, since Arrow has no null keys. Use a type that always has a value."),
    KEY_NEEDS_ATTRIBUTE("%s needs '%s', and on a map that applies to the value."
            + " Wrap the key in an @ArrowValue record, and annotate its component."),
    NESTED_TABLE("%s is an @ArrowTable, which cannot be part of a row. Use a List of a record for its rows."),
    NOT_A_TABLE_COLUMN("%s is not a whole column. In an @ArrowTable, use an array, a List or a StringColumn."),
    STRING_COLUMN_IN_ROW("a StringColumn is a whole column, for a component of an @ArrowTable. Use String in a row."),
    CASE_NOT_A_RECORD("%s permits %s, which is neither a record nor a final class with @ArrowRecord."
            + " Make it one, list the cases in @ArrowSubtypes, or use an adapter."),
    NOT_A_SUBTYPE("%s lists %s in @ArrowSubtypes, which is no record or class under it. Remove it from the list."),
    CASE_NOT_CONCRETE("%s does not fix every type argument of its case %s. Remove the others, or use an adapter."),
    NO_CASES("%s has no case with these type arguments. Use those that one of its records has."),
    TOO_MANY_CASES("%s has %d cases, and a union holds at most %d. Remove 'kind' to store it as a struct."),
    NOT_A_CASE("'name' is for a case of a sealed interface, and %s is not one. Remove it."),
    DUPLICATE_CASE("two cases of %s are named %s. Rename one of the records."),

    // Names and metadata
    DUPLICATE_NAME("the column name %s is also used by '%s'. Change 'name' or 'aliases' on one of them."),
    NUL_IN_NAME("the column name %s contains NUL, which ends a C string. Remove it."),
    LONE_SURROGATE("%s contains half of a surrogate pair, which UTF-8 cannot hold. Remove it."),
    MALFORMED_METADATA("the metadata entry %s has no '='. Write it as \"key=value\"."),
    DUPLICATE_METADATA("the metadata key %s is set twice. Remove one entry."),
    EXTENSION_METADATA("this column is an extension type already, which sets %s. Remove that entry."),

    // Attributes
    TWO_ANNOTATIONS("the component and its accessor have different @ArrowColumn annotations. Keep one."),
    ATTRIBUTE_DOES_NOT_APPLY("'%s' does not apply to %s. It is for %s; remove it."),
    KIND_DOES_NOT_APPLY("kind %s does not apply to %s. Remove it."),
    WRONG_KIND("kind %s does not apply to %s. Use %s, or remove it."),
    TWO_KINDS("'kind' has both %s and %s. Keep one kind for the value and at most one for the list."),
    KIND_AND_SHAPE("kind %s has no fixed size, which 'shape' asks for. Remove one of them."),
    OPTIONAL_NOT_NULLABLE("a missing column reads as null, which %s cannot be here."
            + " Use a @Nullable reference type or an Optional, or remove 'optional'."),
    OPTIONAL_AND_IF_MISSING("a missing column reads as null by 'optional', and as a value by 'ifMissing'. Keep one."),
    NOT_A_VALUE("%s is no value of this %s column. Give 'ifMissing' %s."),
    NO_SUCH_CONSTANT("%s has no constant %s. Use one of %s."),
    SCALE_REQUIRED("a BigDecimal needs the number of digits after its point. Add @ArrowColumn(scale = ...)."),
    SCALE_RANGE("scale %d is out of range. Use -%d to %2$d."),
    PRECISION_RANGE("precision %d is out of range for %s. Use 1 to %d."),
    FLOAT_ROUNDING("a float cannot round %s. Use HALF_EVEN, or remove 'rounding' to refuse inexact values."),
    UNKNOWN_TIMEZONE("%s is not a time zone. Use a tz-database name such as \"Europe/Paris\", or +HH:MM or -HH:MM."),
    MISSPELT_TIMEZONE("%s is not a time zone. Did you mean \"%s\"?"),
    JAVA_ONLY_TIMEZONE("%s is known only to Java, so pyarrow and Polars fail on it. Use \"%s\"."),
    SHAPE_RANK("'shape' has %d dimensions, and %s has %d. Give at most one size for each, outermost first."),
    FLAT_ROWS_OF_NOTHING("with a shape of 0, a %s cannot tell how many rows it holds. Use an array of arrays."),
    SHAPE_SIZE("shape %s is out of range. Use sizes from 0 whose product fits an int."),

    // Adapters
    ADAPTER_TAKES_NOTHING("%s has no toArrow method that takes %s."
            + " Add one that is static, and visible from the record's package."),
    ADAPTER_AMBIGUOUS("%s has several toArrow methods that take %s. Add one for exactly that type."),
    ADAPTER_LACKS_FROM(
            "%s cannot convert back. Add 'static %s fromArrow(%s value)', visible from the record's package."),
    ADAPTER_IN_PRIMITIVE_ARRAY("%s converts single elements, and %s is copied in bulk."
            + " Let the adapter take the whole array, or use a List."),
    ADAPTER_IN_OPTIONAL_NUMBER("%s cannot convert the number inside %s. Use an Optional of the box."),
    NOT_AN_ADAPTER("%s has no static toArrow method with one parameter. Add one, or remove it from 'adapters'."),
    TWO_ADAPTERS("the adapters %s and %s both take %s. Remove one, or choose with @ArrowColumn(adapter = ...)."),
    ADAPTER_NULLABLE("%s.%s may give no value, but nulls bypass an adapter."
            + " Return a plain value, and make the component nullable if it may be absent.");

    private final String pattern;

    Message(String pattern) {
        this.pattern = pattern;
    }

    /** Returns the text with its arguments filled in, the same in any locale. */
    public String format(Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }

    /** Returns a user's text as a Java literal, so that a message stays on one line. */
    public static String quote(String text) {
        return CodeBlock.of("$S", text.replace('\n', '\u240a')).toString().replace("\u240a", "\\n");
    }
}
