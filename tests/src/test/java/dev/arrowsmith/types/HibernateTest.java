package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowSubtypes;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.ManyToOne;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.hibernate.Hibernate;
import org.hibernate.LazyInitializationException;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.bytecode.enhance.spi.DefaultEnhancementContext;
import org.hibernate.bytecode.enhance.spi.Enhancer;
import org.hibernate.bytecode.internal.BytecodeProviderInitiator;
import org.hibernate.jpa.HibernatePersistenceConfiguration;
import org.hibernate.proxy.HibernateProxy;
import org.hibernate.tool.schema.Action;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Exports what Hibernate loads lazily. */
class HibernateTest {
    private static final Logger LOG = Logger.getLogger("org.hibernate");

    private static SessionFactory database;

    @Entity(name = "Customer")
    @Inheritance
    @ArrowRecord
    static class Customer {
        @Id
        long id;

        String email;
        String town;

        public Optional<String> getEmail() {
            return Optional.ofNullable(email);
        }
    }

    @Entity(name = "Company")
    static class Company extends Customer {
        String taxNumber = "DE1";
    }

    @Entity(name = "Guest")
    static class Guest extends Customer {}

    @Entity(name = "Document")
    @Inheritance
    @ArrowRecord
    @ArrowSubtypes(Letter.class)
    static class Document {
        @Id
        long id;
    }

    @Entity(name = "Letter")
    static class Letter extends Document {
        String greeting = "Dear";
    }

    @Entity(name = "Memo")
    static class Memo extends Document {}

    @Entity(name = "Invoice")
    @ArrowRecord
    static class Invoice {
        @Id
        long id;

        @ManyToOne(fetch = FetchType.LAZY)
        Customer customer;
    }

    @BeforeAll
    static void store() {
        LOG.setLevel(Level.SEVERE);
        database = new HibernatePersistenceConfiguration("proxies")
                .managedClasses(Customer.class, Company.class, Invoice.class, Document.class, Letter.class, Memo.class)
                .jdbcUrl("jdbc:h2:mem:proxies")
                .schemaToolingAction(Action.CREATE_DROP)
                .createEntityManagerFactory();
        Customer ann = new Customer();
        ann.id = 1;
        ann.email = "ann@example.com";
        ann.town = "Bonn";
        Customer company = new Company();
        company.id = 2;
        Invoice invoice = new Invoice();
        invoice.customer = ann;
        database.inTransaction(session -> List.of(ann, company, invoice).forEach(session::persist));
        List<Document> documents = List.of(new Document(), new Letter(), new Memo());
        for (int id = 0; id < documents.size(); id++) {
            documents.get(id).id = id;
        }
        database.inTransaction(session -> documents.forEach(session::persist));
    }

    @AfterAll
    static void close() {
        database.close();
    }

    @Test
    void aProxyGivesItsEntitysValues() {
        try (Session session = database.openSession()) {
            Customer proxy = session.getReference(Customer.class, 1L);
            assertThat(proxy).isInstanceOf(HibernateProxy.class);
            assertThat(Hibernate.isInitialized(proxy)).isFalse();

            assertThat(HibernateTest_CustomerArrow.importRows(HibernateTest_CustomerArrow.export(List.of(proxy))))
                    .singleElement()
                    .satisfies(HibernateTest::isAnn);
        }
    }

    @Test
    void soDoesALazyAssociation() {
        try (Session session = database.openSession()) {
            Invoice invoice = session.find(Invoice.class, 0L);
            assertThat(invoice.customer).isInstanceOf(HibernateProxy.class);

            isAnn(HibernateTest_InvoiceArrow.importRows(HibernateTest_InvoiceArrow.export(List.of(invoice)))
                    .getFirst()
                    .customer);
        }
    }

    private static void isAnn(Customer customer) {
        assertThat(Arrays.asList(customer.id, customer.email, customer.town))
                .containsExactly(1L, "ann@example.com", "Bonn");
    }

    @Test
    void aProxyDoesNotHideThatItsEntityIsOfASubclass() {
        try (Session session = database.openSession()) {
            Customer proxy = session.getReference(Customer.class, 2L);
            assertThat(proxy).isNotInstanceOf(Company.class);

            assertFails(Code.VALUE, () -> HibernateTest_CustomerArrow.export(List.of(proxy)), "Company", "'taxNumber'");
        }
    }

    @Test
    void anEntityKeepsItsClassOrIsRefusedThoughItAddsNoField() {
        assertFails(
                Code.VALUE, () -> HibernateTest_CustomerArrow.export(List.of(new Guest())), "Guest", "@ArrowSubtypes");
    }

    @Test
    void aProxyGetsTheCaseOfItsEntity() {
        try (Session session = database.openSession()) {
            List<Document> proxies =
                    List.of(session.getReference(Document.class, 0L), session.getReference(Document.class, 1L));
            Document unlisted = session.getReference(Document.class, 2L);

            assertThat(proxies).allMatch(proxy -> proxy instanceof HibernateProxy && !(proxy instanceof Letter));
            assertThat(HibernateTest_DocumentArrow.importRows(HibernateTest_DocumentArrow.export(proxies)))
                    .satisfiesExactly(
                            first -> assertThat(first).isExactlyInstanceOf(Document.class),
                            second -> assertThat(second)
                                    .isExactlyInstanceOf(Letter.class)
                                    .extracting("id", "greeting")
                                    .containsExactly(1L, "Dear"));
            assertFails(
                    Code.VALUE, () -> HibernateTest_DocumentArrow.export(List.of(unlisted)), "Memo", "@ArrowSubtypes");
        }
    }

    @Test
    void aProxyThatCannotLoadFailsAsHibernateSays() {
        Customer detached = database.fromSession(session -> session.getReference(Customer.class, 1L));

        assertThatThrownBy(() -> HibernateTest_CustomerArrow.export(List.of(detached)))
                .isInstanceOf(LazyInitializationException.class);
    }

    @Test
    void aFieldThatAnEnhancedEntityHasNotLoadedIsRefused() throws ReflectiveOperationException {
        Class<?> program = new EnhancingLoader().loadClass(EnhancedProgram.class.getName());

        ((Runnable) program.getConstructor().newInstance()).run();
    }

    /** Loads {@link EnhancedProgram} and what belongs to it as Hibernate's build plugins would leave them. */
    private static final class EnhancingLoader extends ClassLoader {
        private final Enhancer enhancer = BytecodeProviderInitiator.buildDefaultBytecodeProvider()
                .getEnhancer(new DefaultEnhancementContext() {
                    @Override
                    public ClassLoader getLoadingClassLoader() {
                        return HibernateTest.class.getClassLoader();
                    }
                });

        EnhancingLoader() {
            super(HibernateTest.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(EnhancedProgram.class.getName())) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (file == null) {
                    throw new ClassNotFoundException(name);
                }
                byte[] plain = file.readAllBytes();
                byte[] bytes =
                        Optional.ofNullable(enhancer.enhance(name, plain)).orElse(plain);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
