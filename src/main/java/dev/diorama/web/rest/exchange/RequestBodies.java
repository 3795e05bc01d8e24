package dev.diorama.web.rest.exchange;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.service.runtime.SpooledBody;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Takes in request bodies, whatever type they claim, and stops as soon as one is known to be too large. */
@Component
public final class RequestBodies {
    /** A body up to this size is read straight into its array. */
    private static final int SMALL = 1 << 16;

    private static final int MAGIC_LENGTH = 4;

    private final Limits limits;

    RequestBodies(Limits limits) {
        this.limits = limits;
    }

    public byte[] json(Exchange exchange) throws IOException {
        return raw(exchange.request, limits::checkJsonBytes);
    }

    /** A binary form, told by its first bytes, may be as large as an upload. */
    public byte[] jsonOrBinary(Exchange exchange, Predicate<byte[]> isBinary) throws IOException {
        long length = exchange.request.getContentLengthLong();
        if (length > limits.jsonBytes()) {
            // Before the first read, which tells a client that is waiting to send it all.
            limits.checkUploadBytes(length);
        }
        InputStream in = exchange.request.getInputStream();
        byte[] start = in.readNBytes(MAGIC_LENGTH);
        LongConsumer limit = isBinary.test(start) ? limits::checkUploadBytes : limits::checkJsonBytes;
        return read(in, start, length, limit);
    }

    /** The raw body, or the one file of a multipart body. */
    public byte[] file(Exchange exchange) throws IOException {
        Upload upload = upload(exchange);
        try (InputStream in = upload.content()) {
            return read(in, new byte[0], upload.length(), limits::checkUploadBytes);
        }
    }

    /** {@code length} is -1 if the body does not say how long it is. */
    record Upload(InputStream content, long length) {}

    Upload upload(Exchange exchange) throws IOException {
        HttpServletRequest request = exchange.request;
        String type = request.getContentType();
        if (!StringUtils.startsWithIgnoreCase(type, MediaType.MULTIPART_FORM_DATA_VALUE)
                || !type.contains("boundary")) {
            return new Upload(request.getInputStream(), request.getContentLengthLong());
        }
        Part part = onlyFile(request);
        return new Upload(part.getInputStream(), part.getSize());
    }

    private static byte[] raw(HttpServletRequest request, LongConsumer limit) throws IOException {
        return read(request.getInputStream(), new byte[0], request.getContentLengthLong(), limit);
    }

    private Part onlyFile(HttpServletRequest request) {
        Collection<Part> parts;
        try {
            parts = request.getParts();
        } catch (IllegalStateException | IOException | ServletException e) {
            if (String.valueOf(e.getCause()).contains("SizeLimitExceeded")) {
                limits.checkUploadBytes(Long.MAX_VALUE);
            }
            throw Refusal.unparseable("The multipart body cannot be read: " + e.getMessage());
        }
        List<Part> files = parts.stream()
                .filter(part -> parts.size() == 1 || part.getSubmittedFileName() != null)
                .toList();
        if (files.size() != 1) {
            throw Refusal.invalid("A multipart upload must hold one file, and this holds " + files.size() + ".");
        }
        return files.get(0);
    }

    /** {@code length} is -1 if the body does not say how long it is. */
    static byte[] read(InputStream in, byte[] start, long length, LongConsumer limit) throws IOException {
        limit.accept(length);
        SpooledBody.requireCapacity(length);
        if (length >= 0 && length <= SMALL) {
            Memory.reserve(length, "Taking in the body");
            byte[] body = Arrays.copyOf(start, (int) length);
            int size = start.length + in.readNBytes(body, start.length, body.length - start.length);
            return size == body.length ? body : Arrays.copyOf(body, size);
        }
        try (SpooledBody body = new SpooledBody()) {
            body.append(start);
            body.appendAll(in, limit.andThen(SpooledBody::requireCapacity));
            return body.toArray();
        }
    }
}
