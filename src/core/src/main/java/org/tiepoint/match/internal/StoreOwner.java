package org.tiepoint.match.internal;

/** Lets models and adapters reach a matcher's {@link Store} without it being public API. */
public abstract class StoreOwner {
  final Store store;

  protected StoreOwner(Store store) {
    this.store = store;
  }
}
