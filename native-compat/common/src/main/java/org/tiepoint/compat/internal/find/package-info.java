/** The finder that both adapters share: features and templates propose places, pixels decide. */
@NullMarked
package org.tiepoint.compat.internal.find;

import org.jspecify.annotations.NullMarked;
