@NullMarked
package org.tiepoint.index.internal;

import org.jspecify.annotations.NullMarked;
