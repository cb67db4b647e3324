/** The goal of a search, how far it looks, and what it keeps. */
@NullMarked
package org.tiepoint.search.internal;

import org.jspecify.annotations.NullMarked;
