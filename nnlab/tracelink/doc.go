// Package tracelink is a TraceLink-style model of memory and amnesia. A link layer
// (the hippocampus) learns a pattern at once and soon loses it. In the meantime it
// replays the pattern to a trace layer (the neocortex), which learns slowly.
//
// [New] returns a [Brain] with those two layers, which can learn, sleep, recall and
// be lesioned. [NewNet] returns an empty [Net], for other layouts.
//
// The architecture follows the published outline of TraceLink. Every equation, in
// rule.go, and every value is a reconstruction: this is not a replication.
package tracelink
