package dev.diorama.web.access.peer;

import java.util.OptionalLong;

/** A TCP socket as Linux reports it. */
record LinuxSocket(int state, long uid, long inode) {
    // From include/net/tcp_states.h. A client that has shut down only its sending side is in a FIN_WAIT state.
    private static final int ESTABLISHED = 1;
    private static final int FIN_WAIT1 = 4;
    private static final int FIN_WAIT2 = 5;

    /**
     * A closed socket has no inode, and its uid is often 0. One that listens or is still connecting has only taken
     * over the port of the client that sent the request.
     */
    OptionalLong owner() {
        boolean connected = state == ESTABLISHED || state == FIN_WAIT1 || state == FIN_WAIT2;
        return connected && inode != 0 ? OptionalLong.of(uid) : OptionalLong.empty();
    }
}
