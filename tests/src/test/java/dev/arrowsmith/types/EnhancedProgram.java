package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.List;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.boot.registry.BootstrapServiceRegistry;
import org.hibernate.boot.registry.BootstrapServiceRegistryBuilder;
import org.hibernate.cfg.Configuration;
import org.hibernate.tool.schema.Action;

/** What {@link HibernateTest} runs on an enhanced entity, which is its own proxy. */
public final class EnhancedProgram implements Runnable {
    @Entity(name = "Article")
    @ArrowRecord
    static class Article {
        @Id
        long id;

        String body = "";
    }

    @Override
    public void run() {
        BootstrapServiceRegistry services = new BootstrapServiceRegistryBuilder()
                .applyClassLoader(getClass().getClassLoader())
                .build();
        try (SessionFactory database = new Configuration(services)
                .addAnnotatedClass(Article.class)
                .setJdbcUrl("jdbc:h2:mem:enhanced")
                .setSchemaExportAction(Action.CREATE_DROP)
                .buildSessionFactory()) {
            Article article = new Article();
            article.body = "text";
            database.inTransaction(session -> session.persist(article));
            database.inSession(EnhancedProgram::export);
        }
    }

    private static void export(Session session) {
        List<Article> lazy = List.of(session.getReference(Article.class, 0L));
        assertThat(lazy.getFirst()).isExactlyInstanceOf(Article.class);
        assertFails(Code.VALUE, () -> EnhancedProgram_ArticleArrow.export(lazy), "has not loaded", "'body'", "getter");

        Hibernate.initialize(lazy.getFirst());
        assertThat(EnhancedProgram_ArticleArrow.importRows(EnhancedProgram_ArticleArrow.export(lazy)))
                .map(back -> back.body)
                .containsExactly("text");
    }
}
