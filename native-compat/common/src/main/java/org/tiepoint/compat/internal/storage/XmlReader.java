package org.tiepoint.compat.internal.storage;

import java.io.IOException;
import java.io.StringReader;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/** Reads XML by SAX, which Android has too. A leaf is one string, and attributes are fields. */
final class XmlReader extends DefaultHandler2 {
  /**
   * No feature turns DTDs off in every parser that a host may supply. So a declaration is cut from
   * the text, and any that the parser still finds is refused before it is read.
   */
  private static final Pattern DOCTYPE =
      Pattern.compile(
          "(?s)\\A((?:\\s++|<\\?.*?\\?>|<!--.*?-->)*+)<!DOCTYPE[^\\[>]*+(?:\\[.*?\\]\\s*+)?>");

  private final TreeBuilder tree = new TreeBuilder();
  private final StringBuilder text = new StringBuilder();
  private @Nullable Locator locator;

  /** Whether the current element has shown neither an attribute nor a child so far. */
  private boolean isLeaf;

  private XmlReader() {}

  static Node read(String xml) throws IOException {
    XmlReader reader = new XmlReader();
    try {
      SAXParserFactory factory = SAXParserFactory.newInstance();
      factory.setNamespaceAware(true);
      SAXParser parser = factory.newSAXParser();
      parser.setProperty("http://xml.org/sax/properties/lexical-handler", reader);
      parser.parse(
          new InputSource(new StringReader(DOCTYPE.matcher(xml).replaceFirst("$1"))), reader);
      return reader.tree.root();
    } catch (SAXException | ParserConfigurationException e) {
      int line = e instanceof SAXParseException located ? located.getLineNumber() : 0;
      throw new IOException((line < 1 ? "" : "line " + line + ": ") + e.getMessage(), e);
    }
  }

  @Override
  public void setDocumentLocator(Locator newLocator) {
    locator = newLocator;
  }

  @Override
  public void startDTD(String name, String publicId, String systemId) throws SAXException {
    throw new SAXParseException("a DTD is not read; remove the DOCTYPE", locator);
  }

  @Override
  public void startElement(String uri, String name, String qualified, Attributes attributes)
      throws SAXException {
    try {
      becomeMap();
      if (tree.wantsKey()) {
        tree.key(name);
      }
      isLeaf = true;
      for (int i = 0; i < attributes.getLength(); i++) {
        becomeMap();
        tree.key(attributes.getLocalName(i));
        tree.scalar(attributes.getValue(i));
      }
    } catch (IOException e) {
      throw new SAXParseException(e.getMessage(), locator, e);
    }
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    text.append(characters, start, length);
  }

  @Override
  public void endElement(String uri, String name, String qualified) throws SAXException {
    try {
      if (isLeaf) {
        isLeaf = false;
        tree.scalar(takeText());
      } else {
        becomeMap();
        tree.end();
      }
    } catch (IOException e) {
      throw new SAXParseException(e.getMessage(), locator, e);
    }
  }

  /** Text beside attributes or children is a field with no name. */
  private void becomeMap() throws IOException {
    if (isLeaf) {
      isLeaf = false;
      tree.start(true);
    }
    String loose = takeText();
    if (!loose.trim().isEmpty()) {
      tree.key("");
      tree.scalar(loose);
    }
  }

  private String takeText() {
    String taken = text.toString();
    text.setLength(0);
    return taken;
  }
}
