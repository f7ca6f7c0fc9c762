package classpath

import "sync"

// A memo computes a result once for each name. Goroutines that ask for different names do not wait for each other.
type memo[T any] struct {
	compute func(name string) (T, error)
	results sync.Map // of func() (T, error)
}

func (m *memo[T]) get(name string) (T, error) {
	result, ok := m.results.Load(name)
	if !ok {
		result, _ = m.results.LoadOrStore(name, sync.OnceValues(func() (T, error) { return m.compute(name) }))
	}
	return result.(func() (T, error))()
}
