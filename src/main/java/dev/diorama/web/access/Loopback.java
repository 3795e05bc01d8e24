package dev.diorama.web.access;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells this machine's own names by their spelling. Asking DNS would let the owner of any name pass as local. */
final class Loopback {
    private static final Pattern NAME_OR_IPV4 = Pattern.compile(
            "(?i)(?:(?:[a-z0-9.-]*\\.)?localhost\\.?|127(?:\\.(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)){3})(?::\\d+)?");
    private static final Pattern IPV6 = Pattern.compile("(?i)\\[([0-9a-f:.]+)](?::\\d+)?|([0-9a-f:.]+)");

    private Loopback() {}

    /** Takes a name or an address, with or without a port. */
    static boolean isNamedBy(String host) {
        if (NAME_OR_IPV4.matcher(host).matches()) {
            return true;
        }
        Matcher literal = IPV6.matcher(host);
        if (!literal.matches()) {
            return false;
        }
        String address = literal.group(1) != null ? literal.group(1) : literal.group(2);
        try {
            // What stands in brackets is parsed, and never looked up.
            return address.contains(":")
                    && InetAddress.getByName("[" + address + "]").isLoopbackAddress();
        } catch (UnknownHostException malformed) {
            return false;
        }
    }
}
