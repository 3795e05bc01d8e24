package dev.diorama.service.runtime;

import dev.diorama.guard.Refusal;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** A start that is refused prints its reason, and not a stack trace. */
class StartupRefusal extends AbstractFailureAnalyzer<Refusal> {
    @Override
    protected FailureAnalysis analyze(Throwable failure, Refusal refusal) {
        return new FailureAnalysis(refusal.detail(), null, refusal);
    }
}
