package org.tiepoint.match;

/** Two image numbers: the first gives the queries and the second is searched. */
public record ImagePair(int query, int train) {}
