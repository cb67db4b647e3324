@NullMarked
package org.tiepoint.model;

import org.jspecify.annotations.NullMarked;
