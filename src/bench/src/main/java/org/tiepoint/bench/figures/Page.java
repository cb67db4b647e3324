package org.tiepoint.bench.figures;

/**
 * A page of the docs. Each generated block lies between a comment that names it and an end mark.
 */
record Page(String text) {
  private static final String END = "<!-- end -->";

  String block(String name) {
    return text.substring(start(name), text.indexOf(END, start(name)));
  }

  MarkdownTable table(String name) {
    String block = block(name).strip();
    return MarkdownTable.in(block, block.split("\\|", 0)[1].strip());
  }

  /** Empty lines part the block from the comments, or Markdown would take it for HTML. */
  Page with(String name, Object block) {
    int start = start(name);
    return new Page(
        text.substring(0, start)
            + "\n\n"
            + block.toString().strip()
            + "\n\n"
            + text.substring(text.indexOf(END, start)));
  }

  private int start(String name) {
    String mark = "<!-- figures: " + name + " -->";
    if (!text.contains(mark)) {
      throw new IllegalArgumentException("the page has no " + mark);
    }
    return text.indexOf(mark) + mark.length();
  }
}
