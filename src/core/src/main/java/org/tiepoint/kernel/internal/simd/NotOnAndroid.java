package org.tiepoint.kernel.internal.simd;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Marks a class that Android never loads, so that Animal Sniffer passes over its calls. */
@Target(ElementType.TYPE)
@interface NotOnAndroid {}
