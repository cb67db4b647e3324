package org.tiepoint.match.internal.collection;

/** Lets models and adapters reach a matcher's {@link ImageStore} without it being public API. */
public abstract class StoreOwner {
  final ImageStore store;

  protected StoreOwner(ImageStore store) {
    this.store = store;
  }
}
