/** What the adapters, the command and the Spark module may use of core besides its API. */
@NullMarked
package org.tiepoint.internal;

import org.jspecify.annotations.NullMarked;
