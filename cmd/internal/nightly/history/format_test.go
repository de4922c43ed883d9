package history

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// storedFields returns a line for each value that a type stores, with its path and its kind. nameOf
// gives a field's stored name, which is empty if its own fields take its place.
func storedFields(path string, t reflect.Type, nameOf func(reflect.StructField) string) (lines []string) {
	switch {
	case t.String() == "time.Time":
		return []string{path + " time"}
	case t.Kind() == reflect.Pointer:
		return storedFields(path+"*", t.Elem(), nameOf)
	case t.Kind() == reflect.Slice:
		return storedFields(path+"[]", t.Elem(), nameOf)
	case t.Kind() == reflect.Map:
		return storedFields(fmt.Sprintf("%s[%s]", path, t.Key().Kind()), t.Elem(), nameOf)
	case t.Kind() != reflect.Struct:
		return []string{path + " " + t.Kind().String()}
	}
	for field := range t.Fields() {
		if field.IsExported() || field.Anonymous {
			lines = append(lines, storedFields(strings.TrimSuffix(path+"."+nameOf(field), "."), field.Type, nameOf)...)
		}
	}
	return lines
}

// A line of testdata/format-3.txt must never change, or stored histories would lose that value. Add one for a new field.
func TestTheStoredFormatIsPinned(t *testing.T) {
	inGob := func(field reflect.StructField) string { return field.Name }
	inJSON := func(field reflect.StructField) string {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" && !field.Anonymous {
			return field.Name
		}
		return name
	}
	got := slices.Concat(
		storedFields("state", reflect.TypeFor[State](), inGob),
		storedFields("run", reflect.TypeFor[Record](), inJSON),
		storedFields("accepted", reflect.TypeFor[Acceptance](), inJSON),
		storedFields("finding", reflect.TypeFor[Finding](), inJSON),
	)
	slices.Sort(got)
	pinned := strings.ReplaceAll(string(must(os.ReadFile("testdata/format-3.txt"))), "\r", "")
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(pinned), "\n"), got); diff != "" {
		t.Errorf("the stored format has changed (-pinned +now):\n%s", diff)
	}
}
