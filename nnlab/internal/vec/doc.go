// Package vec holds the loops in which the models spend their time. They work on
// flat slices, allocate nothing and leave it to the caller to match their lengths.
package vec
