/** Programs to copy, for JavaCPP. */
@NullMarked
package org.tiepoint.samples.javacpp;

import org.jspecify.annotations.NullMarked;
