package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
)

// A flagSpec is a flag whose value is checked as it is read.
type flagSpec struct {
	name, short string
	kind        string // stands for the value in help
	shown       string // the default, as help shows it
	usage       string
	completions []string
}

type parsedValue[T any] struct {
	flagSpec
	target *T
	parse  func(string) (T, error)
}

func (v *parsedValue[T]) Set(text string) (err error) {
	v.shown = text
	*v.target, err = v.parse(text)
	return err
}

func (v *parsedValue[T]) String() string { return v.shown }
func (v *parsedValue[T]) Type() string   { return v.kind }

// addFlag adds a flag that parse reads into target, which starts as the default that is shown.
func addFlag[T any](command *cobra.Command, target *T, parse func(string) (T, error), spec flagSpec) {
	value := &parsedValue[T]{spec, target, parse}
	if spec.shown != "" {
		must(value.Set(spec.shown))
	}
	command.Flags().VarP(value, spec.name, spec.short, spec.usage)
	if !slices.Contains([]string{"FILE", "DIR", "PLACE", "PATH", "CMD"}, spec.kind) {
		completeWith(command, spec.name, spec.completions...)
	}
}

// addChoice adds a flag with a few values, of which the first is the default.
func addChoice(command *cobra.Command, target *string, name, usage string, choices ...string) {
	addFlag(command, target, func(text string) (string, error) {
		if !slices.Contains(choices, text) {
			return "", errors.New("expected one of " + strings.Join(choices, ", "))
		}
		return text, nil
	}, flagSpec{
		name: name, kind: "NAME", shown: choices[0],
		usage: usage + ": " + strings.Join(choices, ", "), completions: choices,
	})
}

// completeWith makes a shell offer these values for a flag, and no file names.
func completeWith(command *cobra.Command, flag string, values ...string) {
	must(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// must is for errors that only a mistake in this program can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func between[T int | uint64](least, most T) func(string) (T, error) {
	return func(text string) (T, error) {
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil || n < uint64(least) || n > uint64(most) {
			return 0, fmt.Errorf("expected a whole number from %d to %d", least, most)
		}
		return T(n), nil
	}
}

func atLeast(least int) func(string) (int, error) { return between(least, math.MaxInt32) }

// parsePath refuses the empty value that an unset shell variable leaves.
func parsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("the path is empty")
	}
	return text, nil
}

// parseOutput takes the names of standard output for what they are. Opened again, a file
// that it is redirected to would be written at two offsets.
func parseOutput(text string) (string, error) {
	if text == "/dev/stdout" || text == "/dev/fd/1" || text == "/proc/self/fd/1" {
		return "-", nil
	}
	return parsePath(text)
}

func parseDuration(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 {
		return 0, errors.New("expected a time with its unit, as in 500ms, 2s or 1m")
	}
	return duration, nil
}

func parseSize(text string) (int64, error) {
	if strings.Contains(text, ",") { // which humanize would drop
		return 0, errors.New("a comma is ambiguous; write the size with a decimal point or none, as in 1.5MiB or " +
			"1500MiB")
	}
	size, err := humanize.ParseBytes(text)
	if err != nil || size < 1 || size > math.MaxInt64/2 {
		return 0, errors.New("expected a size, as in 512MiB or 2GB")
	}
	return int64(size), nil
}

func parsePercent(text string) (float64, error) {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0) {
		return 0, errors.New("expected a percentage from 0, as in 20")
	}
	return percent, nil
}
