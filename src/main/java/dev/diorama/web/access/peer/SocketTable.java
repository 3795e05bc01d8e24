package dev.diorama.web.access.peer;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.OptionalLong;

/** The operating system's list of TCP sockets. */
interface SocketTable {
    /**
     * The user id of the socket that is connected from {@code client} to {@code server}. Empty if there is none, or if
     * no process holds it any more: Linux lists such a socket under user 0.
     */
    OptionalLong ownerOf(InetSocketAddress client, InetSocketAddress server) throws IOException;
}
