/** The policy of verification: what an estimator is shown, and which of its fits are believed. */
@NullMarked
package org.tiepoint.verify.internal;

import org.jspecify.annotations.NullMarked;
