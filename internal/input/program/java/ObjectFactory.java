package org.sosy_lab.sv_benchmarks;

/** Makes the objects of Verifier.nondetObject, usually out of other nondeterministic values. */
public interface ObjectFactory<T> {
    T createObject();
}
