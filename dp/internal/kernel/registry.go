package kernel

import "slices"

// All is the registry: every set in this build, slowest first. Each architecture's file adds its
// own, and the tests go through the list, so no set can be left untested.
var All = append([]*Set{&portable}, vectorSets()...)

// Available lists the sets that run on this machine, slowest first. It gives --kernel its names.
var Available = slices.DeleteFunc(slices.Clone(All), func(set *Set) bool { return !set.Runs })
