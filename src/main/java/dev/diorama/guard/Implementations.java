package dev.diorama.guard;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.springframework.beans.BeanUtils;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.type.filter.AssignableTypeFilter;
import org.springframework.util.ClassUtils;

/** Finds the classes that implement an interface, so that a new one needs no entry in any list. */
public final class Implementations {
    private Implementations() {}

    /** One instance of each that is in the interface's package or below it. They need no public constructor. */
    public static <T> List<T> of(Class<T> type) {
        ClassPathScanningCandidateComponentProvider scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.setResourceLoader(new DefaultResourceLoader(type.getClassLoader()));
        scanner.addIncludeFilter(new AssignableTypeFilter(type));
        return scanner.findCandidateComponents(type.getPackageName()).stream()
                .map(found ->
                        ClassUtils.resolveClassName(requireNonNull(found.getBeanClassName()), type.getClassLoader()))
                .map(found -> BeanUtils.instantiateClass(found, type))
                .toList();
    }
}
