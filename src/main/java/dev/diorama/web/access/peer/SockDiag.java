package dev.diorama.web.access.peer;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.OptionalLong;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.linux.IOVec;
import org.lwjgl.system.linux.Socket;
import org.lwjgl.system.linux.UIO;
import org.lwjgl.system.linux.UNISTD;

/**
 * Linux's sock_diag(7), which finds one socket by its two addresses with a hash lookup, however many others there
 * are. The layouts are those of {@code linux/netlink.h} and {@code linux/inet_diag.h}.
 */
final class SockDiag implements SocketTable {
    private static final int AF_NETLINK = 16;
    private static final int SOCK_DGRAM_NONBLOCK_CLOEXEC = 2 | 0x800 | 0x80000;
    private static final int NETLINK_SOCK_DIAG = 4;
    private static final short SOCK_DIAG_BY_FAMILY = 20;
    private static final short NLM_F_REQUEST = 1;
    private static final byte AF_INET = 2;
    private static final byte AF_INET6 = 10;
    private static final byte IPPROTO_TCP = 6;
    private static final int ALL_STATES = -1;
    private static final int LOOPBACK_INTERFACE = 1;
    private static final long NO_COOKIE = -1;
    private static final int ENOENT = 2;

    private static final int REQUEST_BYTES = 72;
    private static final int ADDRESS_BYTES = 16;

    // Offsets in a reply: nlmsghdr, then inet_diag_msg or nlmsgerr.
    private static final int TYPE = 4;
    private static final int ERROR = 16;
    private static final int STATE = 17;
    private static final int UID = 80;
    private static final int INODE = 84;

    private final ByteBuffer request = BufferUtils.createByteBuffer(REQUEST_BYTES);
    private final ByteBuffer reply = BufferUtils.createByteBuffer(1024);
    private final IOVec wholeRequest = IOVec.create().iov_base(request).iov_len(REQUEST_BYTES);

    @Override
    public synchronized OptionalLong ownerOf(InetSocketAddress client, InetSocketAddress server) throws IOException {
        encode(client, server);
        long length = exchange();
        if (length >= INODE + Integer.BYTES && reply.getShort(TYPE) == SOCK_DIAG_BY_FAMILY) {
            return new LinuxSocket(
                            reply.get(STATE),
                            Integer.toUnsignedLong(reply.getInt(UID)),
                            Integer.toUnsignedLong(reply.getInt(INODE)))
                    .owner();
        }
        if (length >= ERROR + Integer.BYTES && reply.getInt(ERROR) == -ENOENT) {
            return OptionalLong.empty();
        }
        throw new IOException("sock_diag gave no usable reply");
    }

    /** An IPv4 request also finds an IPv6 socket with IPv4-mapped addresses. */
    private void encode(InetSocketAddress client, InetSocketAddress server) {
        request.clear()
                .putInt(REQUEST_BYTES)
                .putShort(SOCK_DIAG_BY_FAMILY)
                .putShort(NLM_F_REQUEST)
                .putLong(0) // The sequence number and the sender
                .put(client.getAddress() instanceof Inet4Address ? AF_INET : AF_INET6)
                .put(IPPROTO_TCP)
                .putShort((short) 0) // No extensions
                .putInt(ALL_STATES)
                .order(ByteOrder.BIG_ENDIAN)
                .putShort((short) client.getPort())
                .putShort((short) server.getPort())
                .order(ByteOrder.nativeOrder())
                .put(Arrays.copyOf(client.getAddress().getAddress(), ADDRESS_BYTES))
                .put(Arrays.copyOf(server.getAddress().getAddress(), ADDRESS_BYTES))
                .putInt(LOOPBACK_INTERFACE)
                .putLong(NO_COOKIE);
    }

    /** Returns the reply's length, or −1. The kernel queues its reply before the write returns. */
    private long exchange() throws IOException {
        int socket = Socket.socket(null, AF_NETLINK, SOCK_DGRAM_NONBLOCK_CLOEXEC, NETLINK_SOCK_DIAG);
        if (socket < 0) {
            throw new IOException("No netlink socket could be opened");
        }
        try {
            return UIO.writev(null, socket, wholeRequest, 1) < 0 ? -1 : UNISTD.read(null, socket, reply);
        } finally {
            UNISTD.close(null, socket);
        }
    }
}
