package dev.arrowsmith.examples.orders;

import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.Version;
import java.time.Instant;
import java.util.UUID;
import lombok.Data;

/** What every entity has. Its fields are the first columns of each, and it needs no annotation of ours. */
@Data
@MappedSuperclass
public abstract class BaseEntity {
    @Id
    private UUID id;

    @Version
    private long version;

    private Instant createdAt;
}
