package org.tiepoint.spark;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Local files under the scheme {@code locked}. Like an object store, it opens only with a key. */
public final class LockedFileSystem extends RawLocalFileSystem {
  static final String KEY_SETTING = "fs.locked.key";
  static final String KEY = "open sesame";

  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    if (!KEY.equals(conf.get(KEY_SETTING))) {
      throw new IOException("no valid " + KEY_SETTING);
    }
    super.initialize(uri, conf);
  }

  @Override
  public URI getUri() {
    return URI.create("locked:///");
  }
}
