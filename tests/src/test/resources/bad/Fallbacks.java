package bad;

import dev.arrowsmith.*;
import java.time.LocalDate;
import java.util.List;

class Fallbacks {
    enum Status { OPEN, CLOSED }

    record Missing(
            // error: Missing.word: "none" is no value of this int column. Give 'ifMissing' a whole number from -2147483648 to 2147483647.
            @ArrowColumn(ifMissing = "none") int word,
            // error: Missing.large: "128" is no value of this Byte column. Give 'ifMissing' a whole number from -128 to 127.
            @ArrowColumn(ifMissing = "128") Byte large,
            // error: Missing.narrow: "-1" is no value of this long column. Give 'ifMissing' a whole number from 0 to 255.
            @ArrowColumn(kind = ArrowKind.UINT8, ifMissing = "-1") long narrow,
            // error: Missing.flag: "yes" is no value of this boolean column. Give 'ifMissing' true or false.
            @ArrowColumn(ifMissing = "yes") boolean flag,
            // error: Missing.letter: "" is no value of this char column. Give 'ifMissing' one character with a code from 0 to 65535.
            @ArrowColumn(ifMissing = "") char letter,
            // error: Missing.suffixed: "12d" is no value of this double column. Give 'ifMissing' a decimal number in its range, NaN or Infinity.
            @ArrowColumn(ifMissing = "12d") double suffixed,
            // error: Missing.huge: "1e39" is no value of this float column. Give 'ifMissing' a decimal number in its range, NaN or Infinity.
            @ArrowColumn(ifMissing = "1e39") float huge,
            // error: Missing.half: "0.1" is no value of this float column. Give 'ifMissing' a number that FLOAT16 holds exactly.
            @ArrowColumn(kind = ArrowKind.FLOAT16, ifMissing = "0.1") float half,
            // error: Missing.status: Status has no constant "open". Use one of CLOSED, OPEN.
            @ArrowColumn(ifMissing = "open") Status status,
            // error: Missing.both: a missing column reads as null by 'optional', and as a value by 'ifMissing'. Keep one.
            @ArrowColumn(optional = true, ifMissing = "") String both,
            // error: Missing.day: 'ifMissing' does not apply to LocalDate. It is for a row's column of a primitive, a box, String or an enum; remove it.
            @ArrowColumn(ifMissing = "2024-03-04") LocalDate day,
            // error: Missing.numbers: 'ifMissing' does not apply to List<Long>. It is for a row's column of a primitive, a box, String or an enum; remove it.
            @ArrowColumn(ifMissing = "0") List<Long> numbers) {}

    record Unknown(
            // error: Unknown.statuses: Status has no constant "OTHER". Use one of CLOSED, OPEN.
            @ArrowColumn(ifUnknown = "OTHER") List<Status> statuses,
            // error: Unknown.text: 'ifUnknown' does not apply to String. It is for enums; remove it.
            @ArrowColumn(ifUnknown = "OTHER") String text) {}

    // error: Whole.counts: 'ifMissing' does not apply to int. It is for a row's column of a primitive, a box, String or an enum; remove it.
    @ArrowTable record Whole(@ArrowColumn(ifMissing = "0") int[] counts) {}
}
