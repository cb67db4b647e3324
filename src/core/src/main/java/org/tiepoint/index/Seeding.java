package org.tiepoint.index;

/** How a tree of clusters draws its first centres. */
public enum Seeding {
  /** Any rows. */
  RANDOM("random"),
  /** Each the farthest row from those before it. */
  GONZALES("gonzales"),
  /** Each at random, favouring rows far from those before it. */
  KMEANS_PLUS_PLUS("kmeans++");

  private final String text;

  Seeding(String text) {
    this.text = text;
  }

  /** The name in a spec, such as {@code kmeans++}. */
  @Override
  public String toString() {
    return text;
  }
}
