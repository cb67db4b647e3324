package org.tiepoint.verify;

/** A corner of an outline, in pixels. */
public record Corner(float x, float y) {}
