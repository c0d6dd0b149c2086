/** ADBC's C interface: a driver's functions, its handles and its errors. */
@NullMarked
package dev.arrowsmith.adbc.internal.driver;

import org.jspecify.annotations.NullMarked;
