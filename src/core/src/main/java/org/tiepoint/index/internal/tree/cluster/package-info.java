@NullMarked
package org.tiepoint.index.internal.tree.cluster;

import org.jspecify.annotations.NullMarked;
