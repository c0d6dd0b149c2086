package dev.arrowsmith.examples.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowField;
import dev.arrowsmith.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.hibernate.Hibernate;
import org.hibernate.SessionFactory;
import org.hibernate.jpa.HibernatePersistenceConfiguration;
import org.hibernate.tool.schema.Action;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
    private static final Logger LOG = Logger.getLogger("org.hibernate");
    private static final int PAYMENTS = 1100;
    private static final List<Payment> payments = new ArrayList<>();
    private static final List<Refund> refunds = new ArrayList<>();
    private static SessionFactory database;

    @TempDir
    Path folder;

    @BeforeAll
    static void store() {
        LOG.setLevel(Level.SEVERE);
        database = new HibernatePersistenceConfiguration("payments")
                .managedClasses(Customer.class, Payment.class, CardPayment.class, Transfer.class, Refund.class)
                .jdbcUrl("jdbc:h2:mem:payments")
                .schemaToolingAction(Action.CREATE_DROP)
                .createEntityManagerFactory();
        List<Customer> customers = List.of(new Customer("Ann"), new Customer("Bo"), new Customer("Cem"));
        for (int i = 0; i < PAYMENTS; i++) {
            Customer customer = customers.get(i % customers.size());
            BigDecimal amount = BigDecimal.valueOf(1000 + i, 2);
            payments.add(
                    i % 2 == 0
                            ? new CardPayment(customer, amount, "42" + i)
                            : new Transfer(customer, amount, "DE" + i));
        }
        payments.getFirst().getNotes().addAll(List.of("disputed", "settled"));
        payments.getLast().getNotes().add("late");
        refunds.addAll(List.of(new Refund(payments.getFirst()), new Refund(payments.getLast())));
        database.inTransaction(session ->
                Stream.of(customers, payments, refunds).flatMap(List::stream).forEach(session::persist));
    }

    @AfterAll
    static void close() {
        database.close();
    }

    @Test
    void eachPaymentComesBackAsItsOwnClassWithItsIdAndItsLazyRelations() {
        Path file = folder.resolve("payments.parquet");

        long rows = Archive.write(database, "from Payment order by id", Payment.class, PaymentArrow.CODEC, file);
        List<Payment> back = Archive.read(PaymentArrow.CODEC, file);

        assertThat(rows).isEqualTo(PAYMENTS);
        assertThat(back).extracting(Payment::getId).doesNotHaveDuplicates().doesNotContain(0L);
        assertThat(back.stream().map(ArchiveTest::stateOf))
                .containsExactlyElementsOf(
                        payments.stream().map(ArchiveTest::stateOf).toList());
        assertThat(Parquet.scan(file).field().children())
                .extracting(ArrowField::name)
                .containsExactly("card_payment", "transfer");
    }

    @Test
    void theProxyOfAPaymentIsArchivedAsItsRealSubclass() {
        Path file = folder.resolve("refunds.parquet");
        database.inSession(session -> {
            Payment proxy =
                    session.find(Refund.class, refunds.getFirst().getId()).getPayment();
            assertThat(Hibernate.isInitialized(proxy) || proxy instanceof CardPayment)
                    .isFalse();
        });

        Archive.write(database, "from Refund order by id", Refund.class, RefundArrow.CODEC, file);
        List<Refund> back = Archive.read(RefundArrow.CODEC, file);

        assertThat(back)
                .extracting(Refund::getId)
                .containsExactly(refunds.getFirst().getId(), refunds.getLast().getId());
        assertThat(back.stream().map(refund -> stateOf(refund.getPayment())))
                .containsExactly(stateOf(payments.getFirst()), stateOf(payments.getLast()));
    }

    private static List<Object> stateOf(Payment payment) {
        return List.of(
                payment.getClass(),
                payment.getId(),
                payment.getCustomer().getId(),
                payment.getCustomer().getName(),
                payment.getAmount(),
                List.copyOf(payment.getNotes()),
                payment instanceof CardPayment card ? card.getLastDigits() : ((Transfer) payment).getIban());
    }
}
