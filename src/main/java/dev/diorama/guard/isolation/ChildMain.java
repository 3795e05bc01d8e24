package dev.diorama.guard.isolation;

import dev.diorama.guard.Refusal;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A child process: it serves the calls that come on standard input, until its parent goes. */
public final class ChildMain {
    /** The first bytes of a reply, unlike any text that a decoder might print. */
    static final int DONE = 0xD10A0001;

    static final int REFUSED = 0xD10A0002;

    /** Sent once, so that a runtime that does not start is not taken for a crash on the first file. */
    static final int READY = 0xD10A0003;

    private static final int CHUNK = 1 << 16;

    private ChildMain() {}

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing runs after a halt.
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        DataInputStream requests = new DataInputStream(System.in);
        DataOutputStream replies =
                new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        System.setOut(System.err);
        // A decoder that is stuck would never see its input close.
        ProcessHandle.current()
                .parent()
                .ifPresent(parent ->
                        parent.onExit().thenRun(() -> Runtime.getRuntime().halt(0)));
        replies.writeInt(READY);
        replies.flush();
        try {
            while (true) {
                serve(requests, replies);
                replies.flush();
            }
        } catch (EOFException e) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void serve(DataInputStream requests, DataOutputStream replies)
            throws IOException, ReflectiveOperationException {
        NativeJob job = Class.forName(requests.readUTF())
                .asSubclass(NativeJob.class)
                .getConstructor()
                .newInstance();
        int[] arguments = new int[requests.readInt()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = requests.readInt();
        }
        ByteBuffer input = ByteBuffer.allocateDirect(requests.readInt()).order(ByteOrder.LITTLE_ENDIAN);
        byte[] chunk = new byte[CHUNK];
        while (input.hasRemaining()) {
            int length = Math.min(CHUNK, input.remaining());
            requests.readFully(chunk, 0, length);
            input.put(chunk, 0, length);
        }
        byte[] output;
        try {
            output = job.run(arguments, input.flip());
        } catch (RuntimeException | LinkageError | OutOfMemoryError | StackOverflowError e) {
            Refusal refusal = asRefusal(e);
            replies.writeInt(REFUSED);
            replies.writeUTF(refusal.kind().name());
            replies.writeUTF(refusal.detail());
            return;
        }
        replies.writeInt(DONE);
        replies.writeInt(output.length);
        for (int at = 0; at < output.length; at += CHUNK) {
            replies.write(output, at, Math.min(CHUNK, output.length - at));
        }
    }

    private static Refusal asRefusal(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        String cause = Refusal.quote(failure.toString());
        if (failure instanceof LinkageError) {
            return Refusal.unavailable("needs a native decoder, which does not load on "
                    + System.getProperty("os.name") + " " + System.getProperty("os.arch")
                    + ". There are decoders for Linux and macOS on x86-64 and ARM64, and for Windows on x86-64: "
                    + cause);
        }
        return failure instanceof OutOfMemoryError
                ? Refusal.tooLarge("takes more memory to decode than the machine has")
                : Refusal.invalid("is damaged: decoding it ended with " + cause);
    }
}
