// Package coursetest holds the tests of the course as a whole: of every notebook,
// and of what a cell is compiled from. They need nnlab's internal packages,
// which the folder notebooks may not import. Each slow test is in a package of its
// own below this one, since Go's time limit is for a whole package.
package coursetest
