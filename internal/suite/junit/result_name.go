package junit

import "clew/internal/testcase"

// ResultName returns the part of a test's name that stands for a result, which must be a primitive or a string.
func ResultName(v testcase.Value) string { return "Returns" + new(hierarchy).describeValue(v) }
