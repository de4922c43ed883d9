// Package clock measures the time that solving takes.
package clock
