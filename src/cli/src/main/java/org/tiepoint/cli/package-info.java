/** The entry point of the {@code tiepoint} command. */
@NullMarked
package org.tiepoint.cli;

import org.jspecify.annotations.NullMarked;
