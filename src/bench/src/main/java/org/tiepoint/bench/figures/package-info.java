/** The command that measures every figure of the docs, and writes it there. */
@NullMarked
package org.tiepoint.bench.figures;

import org.jspecify.annotations.NullMarked;
