@NullMarked
package org.tiepoint.spark;

import org.jspecify.annotations.NullMarked;
