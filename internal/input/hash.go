package input

// GivesHash reports whether a target's result is a hash code whose value no test is to assert. Any other way to compute
// it would be as right.
func (s *Space) GivesHash(t *Target) bool {
	return s.Realistic && t.Step.Member.Name == "hashCode" && t.Step.Member.Desc == "()I"
}
