package pymem

import (
	"slices"
	"strings"
)

// A binding is an object, with the dotted name that leads to it from a module.
type binding struct {
	value object
	path  string
}

// functionsAt returns the functions that a name leads to, through classes and all kinds of wrapper.
func (r *CodeReader) functionsAt(b binding, classDepth int) (functions []binding) {
	if r.is(b.value, isType) {
		return r.methodsOf(b, classDepth)
	}
	// The search is breadth first and bounded, since an object can lead to the whole heap.
	const maxVisited = 48
	queue := []object{b.value}
	for i := 0; i < len(queue) && r.err == nil; i++ {
		if r.kindOf(queue[i]) == "function" {
			functions = append(functions, binding{queue[i], b.path})
		}
		if len(queue) == maxVisited {
			continue
		}
		for _, inner := range r.wrappedBy(queue[i]) {
			mayWrap := inner != 0 && !r.is(inner, isInt|isStr|isBytes|isTuple|isList|isDict|isType)
			if mayWrap && len(queue) < maxVisited && !slices.Contains(queue, inner) {
				queue = append(queue, inner)
			}
		}
	}
	return functions
}

// methodsOf remembers its answer, since many modules import one class.
func (r *CodeReader) methodsOf(class binding, depth int) []binding {
	const maxDepth = 3
	methods, known := r.classes[class]
	if known || depth > maxDepth || r.word(class.value, typeFlags)&isHeapType == 0 {
		return methods
	}
	private := "_" + strings.TrimLeft(class.path[strings.LastIndexByte(class.path, '.')+1:], "_")
	for key, value := range r.entries(r.tableOf(r.pointer(class.value, typeDict))) {
		name, _ := r.text(key)
		if strings.HasPrefix(name, private+"__") {
			name = name[len(private):]
		}
		methods = append(methods, r.functionsAt(binding{value, class.path + "." + name}, depth+1)...)
	}
	r.classes[class] = methods
	return methods
}

// wrappedBy returns the objects to which o may pass a call.
func (r *CodeReader) wrappedBy(o object) (inner []object) {
	const first, second, third, maxAttributes = 16, 24, 32, 64
	switch kind := r.kindOf(o); kind {
	case "cell", "staticmethod", "classmethod", "method":
		return []object{r.pointer(o, first)}
	case "property":
		return []object{r.pointer(o, first), r.pointer(o, second), r.pointer(o, third)}
	case "function":
		for _, cell := range r.elements(r.pointer(o, r.at.funcClosure)) {
			inner = append(inner, r.pointer(cell, first))
		}
	case "functools._lru_cache_wrapper", "":
		if r.is(o, isInt|isStr|isBytes|isTuple|isList|isDict) {
			return nil
		}
		for _, base := range r.mro(r.typeOf(o)) {
			if r.isBuiltin(base, "module") {
				return nil
			} else if r.isBuiltin(base, "property") {
				inner = append(inner, r.pointer(o, first), r.pointer(o, second), r.pointer(o, third))
			}
		}
	default:
		return nil
	}
	for _, value := range r.entries(r.instanceTable(o)) {
		if inner = append(inner, value); len(inner) > maxAttributes {
			break
		}
	}
	return inner
}
