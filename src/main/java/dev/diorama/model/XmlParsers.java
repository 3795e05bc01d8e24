package dev.diorama.model;

import java.io.Reader;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Parsers that read no document type, so that no entity can grow or lead outside the file. */
public final class XmlParsers {
    private XmlParsers() {}

    /** Without {@code namespaces}, a prefix need not be declared. */
    public static XMLStreamReader of(Reader text, boolean namespaces) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, namespaces);
        return factory.createXMLStreamReader(text);
    }
}
