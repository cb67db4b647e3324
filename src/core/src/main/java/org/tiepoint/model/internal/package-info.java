/** The body of a model file. */
@NullMarked
package org.tiepoint.model.internal;

import org.jspecify.annotations.NullMarked;
