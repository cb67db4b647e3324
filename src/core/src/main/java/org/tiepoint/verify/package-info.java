/** Whether matches agree with one geometry: is it there, and where? */
@NullMarked
package org.tiepoint.verify;

import org.jspecify.annotations.NullMarked;
