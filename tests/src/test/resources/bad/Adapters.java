package bad;

import dev.arrowsmith.*;
import java.net.*;
import java.util.*;

record Adapters(
        // error: Adapters.otherType: OneWay has no toArrow method that takes Thread. Add one that is static, and visible from the record's package.
        @ArrowColumn(adapter = OneWay.class) List<Thread> otherType,
        // error: Adapters.oneWay: OneWay cannot convert back. Add 'static Locale fromArrow(String value)', visible from the record's package.
        @ArrowColumn(adapter = OneWay.class) Locale oneWay,
        // error: Adapters.ambiguous: Overloaded has several toArrow methods that take StringBuilder. Add one for exactly that type.
        @ArrowColumn(adapter = Overloaded.class) StringBuilder ambiguous,
        // error: Adapters.checked: Checked.fromArrow throws the checked exception URISyntaxException. Catch it there, and throw an unchecked one.
        @ArrowColumn(adapter = Checked.class) URI checked,
        // error: Adapters.absent: Absent.toArrow may give no value, but nulls bypass an adapter. Return a plain value, and make the component nullable if it may be absent.
        @ArrowColumn(adapter = Absent.class) Locale absent,
        // error: Adapters.bulk: Digits converts single elements, and int[] is copied in bulk. Let the adapter take the whole array, or use a List.
        @ArrowColumn(adapter = Digits.class) int[] bulk,
        // error: Adapters.maybe: Digits cannot convert the number inside OptionalInt. Use an Optional of the box.
        @ArrowColumn(adapter = Digits.class) OptionalInt maybe) {
    interface OneWay {
        static String toArrow(Locale locale) { return locale.toLanguageTag(); }
    }

    interface Overloaded {
        static String toArrow(CharSequence text) { return text.toString(); }

        static String toArrow(Appendable text) { return text.toString(); }
    }

    interface Checked {
        static String toArrow(URI uri) { return uri.toString(); }

        static URI fromArrow(String text) throws URISyntaxException { return new URI(text); }
    }

    interface Absent {
        static Optional<String> toArrow(Locale locale) { return Optional.of(locale.toLanguageTag()); }

        static Locale fromArrow(Optional<String> tag) { return Locale.forLanguageTag(tag.orElse("")); }
    }

    interface Digits {
        static String toArrow(int number) { return Integer.toString(number); }

        static int fromArrow(String digits) { return Integer.parseInt(digits); }
    }
}
