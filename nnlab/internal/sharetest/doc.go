// Package sharetest and the packages below it test the course where it leaves the
// checkout: installed, handed out and on a hub. Each has its own time limit.
package sharetest
