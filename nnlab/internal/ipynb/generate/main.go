// Generate writes the student copies of the notebooks, for go generate.
package main

import (
	"log"
	"os"

	"github.com/nnlab-go/course/nnlab/internal/ipynb"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: generate SOLUTIONS STUDENTS")
	}
	if err := ipynb.WriteStudentCopies(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
