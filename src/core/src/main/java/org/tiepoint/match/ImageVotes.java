package org.tiepoint.match;

/** How many query rows pass the ratio test within one stored image. */
public record ImageVotes(int image, int votes) {}
