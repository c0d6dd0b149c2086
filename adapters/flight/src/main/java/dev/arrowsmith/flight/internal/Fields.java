package dev.arrowsmith.flight.internal;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.WireFormat;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import java.io.IOException;
import java.util.List;

/** A protobuf message, by the numbers of its fields. One that is absent has its default, and the last value wins. */
public final class Fields {
    public static final Fields EMPTY = builder().build();

    /** No field that we read has a higher number, but for a body. */
    private static final int LAST_READ = 5;

    private final UnknownFieldSet set;

    private Fields(UnknownFieldSet set) {
        this.set = set;
    }

    public static Builder builder() {
        return new Builder();
    }

    public static ArrowException malformed(String problem) {
        return new ArrowException(Code.LAYOUT, "Malformed Flight message: " + problem);
    }

    static ArrowException malformed(IOException cause) {
        return new ArrowException(Code.LAYOUT, "Malformed Flight message: " + cause.getMessage(), cause);
    }

    private static Fields parse(ByteString message) {
        try {
            CodedInputStream input = message.newCodedInput();
            Builder fields = builder();
            for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
                fields.read(tag, input);
            }
            return fields.build();
        } catch (IOException e) {
            throw malformed(e);
        }
    }

    public long number(int field) {
        List<Long> values = set.getField(field).getVarintList();
        return values.isEmpty() ? 0 : values.getLast();
    }

    public ByteString bytes(int field) {
        List<ByteString> values = all(field);
        return values.isEmpty() ? ByteString.EMPTY : values.getLast();
    }

    public String text(int field) {
        return utf8(bytes(field));
    }

    public List<String> texts(int field) {
        return all(field).stream().map(Fields::utf8).toList();
    }

    /** Returns a nested message. Protobuf merges one that is given twice. */
    public Fields message(int field) {
        return parse(ByteString.copyFrom(all(field)));
    }

    public List<Fields> messages(int field) {
        return all(field).stream().map(Fields::parse).toList();
    }

    private List<ByteString> all(int field) {
        return set.getField(field).getLengthDelimitedList();
    }

    private static String utf8(ByteString text) {
        if (!text.isValidUtf8()) {
            throw malformed("a string is not UTF-8");
        }
        return text.toStringUtf8();
    }

    byte[] toByteArray() {
        return set.toByteArray();
    }

    int size() {
        return set.getSerializedSize();
    }

    /** Each call adds a value, so a repeated field takes several. */
    public static final class Builder {
        private final UnknownFieldSet.Builder set = UnknownFieldSet.newBuilder();

        private Builder() {}

        public Builder number(int field, long value) {
            set.mergeField(
                    field, UnknownFieldSet.Field.newBuilder().addVarint(value).build());
            return this;
        }

        public Builder bytes(int field, ByteString value) {
            set.mergeLengthDelimitedField(field, value);
            return this;
        }

        public Builder bytes(int field, byte[] value) {
            return bytes(field, ByteString.copyFrom(value));
        }

        public Builder text(int field, String value) {
            return bytes(field, ByteString.copyFromUtf8(value));
        }

        public Builder message(int field, Fields value) {
            return bytes(field, value.set.toByteString());
        }

        /** Keeps only a field that we may read, so that no peer can fill the heap with others. */
        void read(int tag, CodedInputStream input) throws IOException {
            boolean wanted = WireFormat.getTagFieldNumber(tag) <= LAST_READ
                    && WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_START_GROUP;
            if (!(wanted ? set.mergeFieldFrom(tag, input) : input.skipField(tag))) {
                throw new IOException("a group ends that did not start");
            }
        }

        public Fields build() {
            return new Fields(set.build());
        }
    }
}
