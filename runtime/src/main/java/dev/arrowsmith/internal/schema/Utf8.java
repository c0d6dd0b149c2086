package dev.arrowsmith.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.FaultLocator;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** The JDK's UTF-8 conversions put a substitute in place of bad text. This notices where they would. */
public final class Utf8 {
    public static final String MALFORMED = "found bytes that are not valid UTF-8";

    private static final char REPLACEMENT = '\uFFFD';

    private Utf8() {}

    /** Returns the index of the first character that has no UTF-8 form, or -1. */
    public static int indexOfLoneSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return indexOfLoneSurrogate(text, i);
            }
        }
        return -1;
    }

    private static int indexOfLoneSurrogate(String text, int from) {
        for (int i = from; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                return i;
            }
            i += Character.charCount(codePoint);
        }
        return -1;
    }

    /** Explains why a text has no UTF-8 form. */
    public static String loneSurrogateIn(String text) {
        return "found a lone surrogate at character " + indexOfLoneSurrogate(text) + ", which UTF-8 cannot hold";
    }

    /** Returns the bytes of a row's text, or refuses it. */
    public static byte[] encode(String text, FaultLocator blame, long row) {
        if (indexOfLoneSurrogate(text) >= 0) {
            throw blame.error(Code.VALUE, row, loneSurrogateIn(text));
        }
        return text.getBytes(UTF_8);
    }

    /** Returns the text of a row's bytes, or refuses them. */
    public static String decode(byte[] bytes, FaultLocator blame, long row) {
        String text = decode(bytes, 0, bytes.length);
        if (text == null) {
            throw blame.error(Code.VALUE, row, MALFORMED);
        }
        return text;
    }

    /** Returns the text, or null if the bytes are not UTF-8. */
    public static @Nullable String decode(byte[] bytes, int offset, int length) {
        String text = new String(bytes, offset, length, UTF_8);
        return text.indexOf(REPLACEMENT) < 0 || isValid(ByteBuffer.wrap(bytes, offset, length)) ? text : null;
    }

    private static boolean isValid(ByteBuffer bytes) {
        try {
            UTF_8.newDecoder().decode(bytes);
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }
}
