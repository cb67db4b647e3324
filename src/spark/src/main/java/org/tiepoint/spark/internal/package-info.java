@NullMarked
package org.tiepoint.spark.internal;

import org.jspecify.annotations.NullMarked;
