// Api prints the exported API of the packages that it is given, one promise to a line.
// Parameter names are left out, since changing one breaks no program.
package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"log"
	"os"
	"slices"
	"strings"
)

func main() {
	source := importer.ForCompiler(token.NewFileSet(), "source", nil)
	for _, path := range os.Args[1:] {
		pkg, err := source.Import(path)
		if err != nil {
			log.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				for _, line := range promises(object) {
					fmt.Printf("%s: %s\n", pkg.Name(), line)
				}
			}
		}
	}
}

func promises(object types.Object) []string {
	name := object.Name()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %v", name, typeName(object.Type()), object.Val())}
	case *types.Func:
		return []string{"func " + name + strings.TrimPrefix(typeName(object.Type()), "func")}
	case *types.TypeName:
		return typePromises(name, object.Type())
	}
	return []string{"var " + name + " " + typeName(object.Type())}
}

func typePromises(name string, t types.Type) []string {
	lines := []string{"type " + typeName(t) + " " + typeName(t.Underlying())}
	if structure, ok := t.Underlying().(*types.Struct); ok {
		lines[0] = "type " + typeName(t) + " struct"
		for field := range structure.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, field.Name(), typeName(field.Type())))
			}
		}
		if types.Comparable(t) {
			lines = append(lines, "comparable "+name)
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		receiver := "*" + name
		if types.NewMethodSet(t).Lookup(method.Obj().Pkg(), method.Obj().Name()) != nil {
			receiver = name
		}
		if method.Obj().Exported() {
			lines = append(lines, fmt.Sprintf("method (%s) %s%s", receiver, method.Obj().Name(), strings.TrimPrefix(typeName(method.Type()), "func")))
		}
	}
	return lines
}

func typeName(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var names []string
		for v := range tuple.Variables() {
			names = append(names, typeName(v.Type()))
		}
		if last := len(names) - 1; signature.Variadic() && tuple == signature.Params() {
			names[last] = "..." + strings.TrimPrefix(names[last], "[]")
		}
		return "(" + strings.Join(names, ", ") + ")"
	}
	var constraints string
	for _, parameter := range slices.Collect(signature.TypeParams().TypeParams()) {
		constraints += fmt.Sprintf("[%v %s]", parameter, typeName(parameter.Constraint()))
	}
	return strings.TrimSuffix("func"+constraints+list(signature.Params())+" "+list(signature.Results()), " ()")
}
