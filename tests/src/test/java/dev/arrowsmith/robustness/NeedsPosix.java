package dev.arrowsmith.robustness;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Marks a test that uses {@link GuardedMemory} or {@link NativeThread}. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledOnOs(value = OS.LINUX, disabledReason = "It calls mprotect or pthreads as Linux has them")
@interface NeedsPosix {}
