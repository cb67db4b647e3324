@NullMarked
package org.tiepoint.tune.internal;

import org.jspecify.annotations.NullMarked;
