@NullMarked
package org.tiepoint.index.internal.cluster;

import org.jspecify.annotations.NullMarked;
