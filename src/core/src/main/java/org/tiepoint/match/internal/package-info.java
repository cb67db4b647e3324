@NullMarked
package org.tiepoint.match.internal;

import org.jspecify.annotations.NullMarked;
