package dev.diorama.web.access.peer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Linux's socket tables as text, for a kernel or sandbox without {@link SockDiag}. A lookup reads up to all rows. */
final class ProcNetTcp implements SocketTable {
    /** The kernel writes the table page by page, and skips a row if one before it goes between two pages. */
    private static final int READINGS = 3;

    private static final int IPV4_BYTES = 4;
    private static final int IPV6_BYTES = 16;

    // Columns
    private static final int STATE = 3;
    private static final int UID = 7;
    private static final int INODE = 9;

    private final Path folder;

    ProcNetTcp(Path folder) {
        this.folder = folder;
    }

    @Override
    public OptionalLong ownerOf(InetSocketAddress client, InetSocketAddress server) throws IOException {
        boolean isIpv4 = client.getAddress().getAddress().length == IPV4_BYTES;
        OptionalLong owner = OptionalLong.empty();
        for (int reading = 0; reading < READINGS && owner.isEmpty(); reading++) {
            if (isIpv4) {
                owner = find("tcp", column(client, IPV4_BYTES) + column(server, IPV4_BYTES));
            }
            if (owner.isEmpty()) {
                owner = find("tcp6", column(client, IPV6_BYTES) + column(server, IPV6_BYTES));
            }
        }
        return owner;
    }

    private OptionalLong find(String table, String addresses) throws IOException {
        Path file = folder.resolve(table);
        if (!Files.exists(file)) {
            return OptionalLong.empty();
        }
        try (Stream<String> rows = Files.lines(file)) {
            return rows.filter(row -> row.contains(addresses))
                    .map(row -> row.strip().split(" +", -1))
                    .map(row -> new LinuxSocket(
                            Integer.parseInt(row[STATE], 16), Long.parseLong(row[UID]), Long.parseLong(row[INODE])))
                    .flatMapToLong(socket -> socket.owner().stream())
                    .findFirst();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** An address is printed as 32-bit words in the machine's byte order. In tcp6 an IPv4 one is ::ffff:a.b.c.d. */
    private static String column(InetSocketAddress end, int addressBytes) {
        byte[] address = end.getAddress().getAddress();
        ByteBuffer words = ByteBuffer.allocate(addressBytes).order(ByteOrder.nativeOrder());
        if (address.length < addressBytes) {
            words.putShort(addressBytes - IPV4_BYTES - Short.BYTES, (short) 0xffff);
        }
        words.put(addressBytes - address.length, address);
        HexFormat hex = HexFormat.of().withUpperCase();
        StringBuilder text = new StringBuilder(" ");
        while (words.hasRemaining()) {
            text.append(hex.toHexDigits(words.getInt()));
        }
        return text + ":" + hex.toHexDigits((short) end.getPort());
    }
}
