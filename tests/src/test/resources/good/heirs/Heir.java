package good.heirs;

import dev.arrowsmith.ArrowRecord;
import good.classes.*;
import good.mapped.Ranked;

/** Extends and nests classes that a test first compiles with it, and then has only as class files. */
@ArrowRecord
class Heir extends Beans.Derived {
    Beans.Spellings spellings;
    Beans.Constructed constructed;
    Beans.Ignoring ignoring;
    Beans.Values values;
    Beans.Flat flat;
    Beans.Log log;
    Ranked ranked;
}
