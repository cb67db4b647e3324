/** The JavaCPP adapter, and the descriptors that only its OpenCV has. */
@NullMarked
package org.tiepoint.bench.javacpp;

import org.jspecify.annotations.NullMarked;
