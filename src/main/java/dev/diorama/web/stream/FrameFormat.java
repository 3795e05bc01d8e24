package dev.diorama.web.stream;

/** An encoding of frames. One serves one connection, and may remember what it has sent. */
interface FrameFormat {
    /** Called only when the socket is idle, so the buffer of the frame before may be used again. Returns its size. */
    int send(Frame frame, Socket socket);

    /** What it holds after a send, which a slow client may not have taken yet. */
    long heapBytes();
}
