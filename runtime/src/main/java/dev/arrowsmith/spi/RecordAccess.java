package dev.arrowsmith.spi;

/** Does nothing. A class of version 2 loads it before {@link Linkage} can tell that class to be compiled again. */
public interface RecordAccess {}
