package second;

import dev.arrowsmith.*;
import java.math.*;
import java.net.*;
import java.time.*;
import java.util.*;

/** A bean with a superclass, a value, a flattened class, an ignored field and the JDK's types. */
@ArrowRecord(naming = ArrowRecord.Naming.SNAKE_CASE, unit = ArrowUnit.MICROS, metadata = "origin=release")
public class Account extends Entity {
    private String ownerName;
    private boolean active;
    Number number;
    @ArrowColumn(flatten = true, name = "home_") Address home;
    Address work;
    @ArrowColumn(scale = 2) BigDecimal balance;
    Instant opened;
    Currency currency;
    URI page;
    ZoneId zone;
    Locale locale;
    Year since;
    YearMonth expiry;
    Date seen;
    TreeSet<String> tags;
    HashMap<String, Integer> limits;
    EnumSet<DayOfWeek> days;
    @ArrowIgnore String cache;

    @ArrowValue
    public record Number(long value) {}

    @ArrowRecord
    public static final class Address {
        final String street;
        final int zip;

        Address(String street, int zip) {
            this.street = street;
            this.zip = zip;
        }

        @Override
        public String toString() {
            return street + " " + zip;
        }
    }

    public String getOwnerName() { return ownerName; }

    public void setOwnerName(String ownerName) { this.ownerName = ownerName; }

    public boolean isActive() { return active; }

    public void setActive(boolean active) { this.active = active; }

    @Override
    public String toString() {
        return Arrays.asList(getId(), ownerName, active, number, home, work, balance, opened, currency, page, zone,
                locale, since, expiry, seen == null ? null : seen.getTime(), tags, limits, days, cache).toString();
    }

    static List<Account> rows() {
        Account full = new Account();
        full.setId(1);
        full.ownerName = "Zo\u00eb";
        full.active = true;
        full.number = new Number(42);
        full.home = new Address("Elm", 10115);
        full.work = new Address("Oak", 20095);
        full.balance = new BigDecimal("-12.30");
        full.opened = Instant.parse("2024-02-29T12:34:56.123456Z");
        full.currency = Currency.getInstance("EUR");
        full.page = URI.create("urn:account:42");
        full.zone = ZoneId.of("Asia/Tokyo");
        full.locale = Locale.CANADA_FRENCH;
        full.since = Year.of(2010);
        full.expiry = YearMonth.of(2031, 7);
        full.seen = new Date(-1);
        full.tags = new TreeSet<>(List.of("b", "a"));
        full.limits = new HashMap<>(Map.of("day", 500));
        full.days = EnumSet.of(DayOfWeek.MONDAY, DayOfWeek.SUNDAY);
        Account empty = new Account();
        empty.setId(2);
        empty.home = new Address(null, 0);
        return List.of(full, empty);
    }
}
