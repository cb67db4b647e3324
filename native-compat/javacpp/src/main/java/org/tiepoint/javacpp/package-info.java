@NullMarked
package org.tiepoint.javacpp;

import org.jspecify.annotations.NullMarked;
