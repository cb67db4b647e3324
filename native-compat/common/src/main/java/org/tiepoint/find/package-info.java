/** The options and results of either adapter's {@code ObjectFinder}. */
@NullMarked
package org.tiepoint.find;

import org.jspecify.annotations.NullMarked;
