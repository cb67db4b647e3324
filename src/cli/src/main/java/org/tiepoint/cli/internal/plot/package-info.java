/** Charts of speed against recall. */
@NullMarked
package org.tiepoint.cli.internal.plot;

import org.jspecify.annotations.NullMarked;
