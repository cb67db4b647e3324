package org.tiepoint.cli.internal.inputs;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What there is to say of one file. It waits for the file's turn, so the order is the inputs'. */
public final class Notices {
  private final Map<String, String> byTopic = new LinkedHashMap<>();

  public void add(String text) {
    addOnce(text, text);
  }

  /** Said only of the first file with this topic, since a folder's files are often all alike. */
  void addOnce(String topic, String text) {
    byTopic.put(topic, text);
  }

  void tell(Consumer<String> report, Set<String> told) {
    byTopic.forEach(
        (topic, text) -> {
          if (told.add(topic)) {
            report.accept(text);
          }
        });
  }
}
