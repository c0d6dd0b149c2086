// error: @ArrowMappings: 'types' is for records and classes from outside the JDK, and java.util.BitSet is not one. Remove it, and list an adapter if it has no mapping.
// error: Priced.price: a BigDecimal needs the number of digits after its point. Add @ArrowColumn(scale = ...).
@dev.arrowsmith.ArrowMappings(types = {java.util.BitSet.class, Priced.class})
package bad.mapped;

record Priced(java.math.BigDecimal price) {}
