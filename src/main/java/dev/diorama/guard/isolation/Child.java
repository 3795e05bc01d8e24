package dev.diorama.guard.isolation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** One child process, as its parent sees it. It serves one call at a time, and is ended if it passes that call's caps. */
final class Child {
    private static final int WATCH_MILLIS = 25;
    private static final int CHUNK = 1 << 16;

    /** A child that is left holding more than this is not kept. */
    private static final long MOST_IDLE_BYTES = 384 << 20;

    private static final ScheduledThreadPoolExecutor WATCHER = new ScheduledThreadPoolExecutor(1, work -> {
        Thread thread = new Thread(work, "decoder-watch");
        thread.setDaemon(true);
        return thread;
    });

    private final Process process;
    private final DataOutputStream requests;
    private final DataInputStream replies;
    private volatile @Nullable Refusal overrun;
    private boolean started;
    private boolean inStep;

    /** Tells a watch that its call is over. Guarded by this object. */
    private long served;

    Child(ProcessBuilder command) {
        try {
            process = command.start();
        } catch (IOException e) {
            throw new Refusal(Refusal.Kind.UNAVAILABLE, "The decoders' process cannot be started: " + e.getMessage());
        }
        requests = new DataOutputStream(process.getOutputStream());
        replies = new DataInputStream(process.getInputStream());
    }

    /** Null if the process died. */
    byte @Nullable [] serve(Call call) {
        inStep = false;
        Duration workedBefore = worked();
        long start = System.nanoTime();
        long number = served();
        ScheduledFuture<?> watch = WATCHER.scheduleWithFixedDelay(
                () -> enforce(number, call, workedBefore, start), WATCH_MILLIS, WATCH_MILLIS, MILLISECONDS);
        try {
            awaitStart();
            send(call);
            return receive(call);
        } catch (IOException e) {
            Refusal cause = overrun;
            if (cause != null) {
                throw cause;
            }
            if (!started) {
                throw Refusal.unavailable(
                        "The decoders' process cannot be started: its Java runtime ended before it took a file.");
            }
            return null;
        } finally {
            watch.cancel(false);
            finishCall();
        }
    }

    boolean isWorthKeeping() {
        return inStep && overrun == null && residentBytes() < MOST_IDLE_BYTES;
    }

    void end() {
        process.destroyForcibly();
    }

    private void awaitStart() throws IOException {
        if (!started && replies.readInt() != ChildMain.READY) {
            throw new IOException("The child printed something in place of its greeting");
        }
        started = true;
    }

    private void send(Call call) throws IOException {
        requests.writeUTF(call.job().getName());
        requests.writeInt(call.arguments().length);
        for (int argument : call.arguments()) {
            requests.writeInt(argument);
        }
        ByteBuffer input = call.input().duplicate();
        requests.writeInt(input.remaining());
        byte[] chunk = new byte[Math.min(CHUNK, input.remaining())];
        while (input.hasRemaining()) {
            int length = Math.min(chunk.length, input.remaining());
            input.get(chunk, 0, length);
            requests.write(chunk, 0, length);
        }
        requests.flush();
    }

    private byte[] receive(Call call) throws IOException {
        int mark = replies.readInt();
        if (mark == ChildMain.REFUSED) {
            Refusal refusal = new Refusal(
                    Refusal.Kind.valueOf(replies.readUTF()), call.subject() + " " + replies.readUTF() + ".");
            inStep = true;
            throw refusal;
        }
        if (mark != ChildMain.DONE) {
            throw new IOException("The child printed something in place of a reply");
        }
        int length = replies.readInt();
        call.limits().checkDecodedBytes(length);
        Memory.reserve(length, "Decoding the file");
        byte[] output = new byte[length];
        replies.readFully(output);
        inStep = true;
        return output;
    }

    private synchronized long served() {
        return served;
    }

    /** Cancelling does not stop a check that has begun, and its verdict must not come once the child is kept. */
    private synchronized void finishCall() {
        served++;
    }

    private synchronized void enforce(long number, Call call, Duration workedBefore, long start) {
        if (number != served) {
            return;
        }
        Caps caps = call.caps();
        if (residentBytes() > caps.residentBytes()) {
            overrun = Refusal.tooLarge(
                    call.subject() + " takes more than " + (caps.residentBytes() >> 20)
                            + " MiB of memory to decode. The setting is diorama.limits.decoded-size, up to half of the machine's memory.");
        } else if (worked().minus(workedBefore).compareTo(caps.processorTime()) > 0
                || System.nanoTime() - start > caps.clockTime().toNanos()) {
            overrun = Refusal.invalid(call.subject() + " seems damaged: its decoder was stopped after "
                    + caps.processorTime().toSeconds() + " s of work.");
        }
        if (overrun != null) {
            end();
        }
    }

    private Duration worked() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    private long residentBytes() {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status"), ISO_8859_1).stream()
                    .filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                    .sum();
        } catch (IOException e) {
            // It has just ended, or this is not Linux.
            return 0;
        }
    }
}
