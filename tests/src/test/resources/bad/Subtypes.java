package bad;

import dev.arrowsmith.*;

@ArrowRecord
record Subtypes(
        // error: Subtypes.vehicle: Vehicle is abstract, so import cannot create one. List its subclasses in @ArrowSubtypes, or make it sealed.
        Vehicle vehicle,
        // error: Subtypes.animal: Animal lists String in @ArrowSubtypes, which is no record or class under it. Remove it from the list.
        // error: Subtypes.animal.Bird: Bird is abstract, so import cannot create one. List its subclasses in @ArrowSubtypes, or make it sealed.
        Animal animal,
        // error: Subtypes.node.Node.parent: Node contains itself, and an Arrow schema cannot. Mark the field that leads back @ArrowIgnore, or refer to it by an id.
        Node node,
        // error: Subtypes.ticket.id: import cannot restore this field. Add 'void setId(long value)' or a constructor that takes it, mark it @ArrowIgnore, or give Subtypes @ArrowRecord(exportOnly = true).
        Ticket ticket) {
    abstract static class Vehicle {}

    @ArrowSubtypes({String.class, Bird.class})
    interface Animal {}

    abstract static class Bird implements Animal {}

    @ArrowSubtypes({})
    static class Node { Node parent; }

    @ArrowRecord(exportOnly = true)
    static class Ticket {
        private long id;

        long getId() { return id; }
    }

    // error: Open is abstract, so import cannot create one. List its subclasses in @ArrowSubtypes, or make it sealed.
    @ArrowRecord interface Open {}
}
