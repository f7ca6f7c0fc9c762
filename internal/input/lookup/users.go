package lookup

import (
	"path"

	"clew/internal/testcase"
)

// UsersOf lists the classes of the subject's package that name a field or a method of that package, by any class that has it.
func (s *Scope) UsersOf(member testcase.Member) []string {
	if s.users == nil {
		s.users = map[testcase.Member][]string{}
		subject := s.Subject[0].Name
		for _, name := range s.namesUnder(rootOf(subject)) {
			if path.Dir(name) == path.Dir(subject) {
				s.noteUses(name)
			}
		}
	}
	return s.users[useKey(member.Class, member.Name, member.Desc)]
}

func (s *Scope) noteUses(name string) {
	class, err := s.classes.Skim(name)
	for i := 1; err == nil && i < class.Pool.Len(); i++ {
		if used, err := class.Pool.Member(i); err == nil && path.Dir(used.Class) == path.Dir(name) {
			key := useKey(used.Class, used.Name, used.Desc)
			s.users[key] = append(s.users[key], name)
		}
	}
}

// useKey has a class only for a constructor. Other members may be inherited or overridden.
func useKey(class, name, desc string) testcase.Member {
	if name != "<init>" {
		class = ""
	}
	return testcase.Member{Class: class, Name: name, Desc: desc}
}
