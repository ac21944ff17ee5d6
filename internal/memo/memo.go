// Package memo lets concurrent readers share what one of them has computed.
package memo

import "sync"

// A Map computes each key's value once. The zero Map is ready for use.
type Map[T any] struct{ results sync.Map }

// Get returns the value, and waits for it if another caller is computing it.
func (m *Map[T]) Get(key string, compute func() T) T {
	once, _ := m.results.LoadOrStore(key, sync.OnceValue(compute))
	return once.(func() T)()
}
