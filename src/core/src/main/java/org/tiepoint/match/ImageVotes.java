package org.tiepoint.match;

/** How many features of one stored image a query matches, clear of their rivals. */
public record ImageVotes(int image, int votes) {}
