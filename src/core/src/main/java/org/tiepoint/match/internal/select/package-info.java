/** Which neighbours become matches: ratio test, mutual check, filters and guides. */
@NullMarked
package org.tiepoint.match.internal.select;

import org.jspecify.annotations.NullMarked;
