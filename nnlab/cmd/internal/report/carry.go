package report

import (
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
)

// carry makes the report a hand-in, which holds what is needed to mark it. Model answers
// carry nothing, since they go to students and their notebook may have hidden checks.
func (d *document) carry(source Source, o Options) {
	if source.IsSolution() {
		d.note("These are model answers: only the cells marked as solutions count as answers.")
		return
	}
	if o.NoCode {
		d.note("Without its code, this report carries no notebook, so nnlab mark cannot mark it.")
		return
	}
	d.parcel = parcel.Of(source.Notebook, source.Path, o.Author)
	d.add(part{Kind: aside, Text: d.parcel.Says()})
	if leftOut := d.parcel.LeftOut; leftOut != nil {
		d.note("A hand-in carries %d MB of files, which leaves no room for %s. Checks that need those will fail when it is marked: make them smaller.",
			int(parcel.MostFiles/1e6), d.tidy(strings.Join(leftOut, ", ")))
	}
}

// parcelLink returns the HTML that holds the parcel, if there is one.
func (j *job) parcelLink() (string, error) {
	if j.parcel == nil {
		return "", nil
	}
	return j.parcel.Link()
}

// parcelAttachment returns the typst that attaches the parcel, if there is one.
func (j *job) parcelAttachment() ([]byte, error) {
	if j.parcel == nil {
		return nil, nil
	}
	packed, err := j.parcel.Zip()
	if err != nil {
		return nil, err
	}
	return []byte("\n" + parcel.Typst), j.put(parcel.Name, packed)
}
