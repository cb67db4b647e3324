package org.tiepoint.match.internal.collection;

import org.tiepoint.data.internal.Workers;

/** Lets models and adapters reach a matcher's images and threads without those being public API. */
public abstract class StoreOwner {
  final ImageStore store;

  protected volatile Workers workers;

  protected StoreOwner(ImageStore store, Workers workers) {
    this.store = store;
    this.workers = workers;
  }

  public static Workers workersOf(StoreOwner owner) {
    return owner.workers;
  }
}
