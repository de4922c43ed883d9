// Package clock measures and limits the time that solving takes.
package clock
