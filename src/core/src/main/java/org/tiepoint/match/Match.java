package org.tiepoint.match;

/**
 * A query row and the train row that it matches.
 *
 * @param image the number of the train image; 0 in the pair forms
 * @param row the row within that image
 */
public record Match(int query, int image, int row, float distance) {}
