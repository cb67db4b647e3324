package org.tiepoint.match;

/** One feature of a {@linkplain Tracks track}: an image's number, and a row of that image. */
public record Observation(int image, int row) {}
