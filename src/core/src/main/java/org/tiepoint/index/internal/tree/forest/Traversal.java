package org.tiepoint.index.internal.tree.forest;

/** Lists a forest's leaves for one query at a time, most promising first. Belongs to one thread. */
public abstract class Traversal {
  /** The current leaf is the stretch {@code from..to} of this one of the forest's row lists. */
  protected int list;

  protected int from;
  protected int to;

  protected abstract void start(int query);

  /** Moves to the next leaf, unless none is left that could matter. */
  protected abstract boolean next();
}
