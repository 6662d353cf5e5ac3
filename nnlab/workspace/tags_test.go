package workspace

import (
	"reflect"
	"strings"
	"testing"
)

// Renaming a field must not change the file. Parameters need no tag, since their names are those that students type.
func TestEveryFieldOfTheFileIsNamedByATag(t *testing.T) {
	var check func(reflect.Type)
	check = func(holder reflect.Type) {
		switch holder.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			check(holder.Elem())
		case reflect.Struct:
			for field := range holder.Fields() {
				name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				if name == "" && field.IsExported() && !field.Anonymous && field.Tag.Get("meaning") == "" {
					t.Errorf("%v.%s has no json tag with its name", holder, field.Name)
				}
				check(field.Type)
			}
		}
	}
	check(reflect.TypeFor[file]())
	for _, name := range Paradigms() {
		check(reflect.TypeOf(New(name, 1).paradigm.state()))
	}
}
