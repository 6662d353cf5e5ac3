package inbox

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/book"
)

// An upload is what Moodle or Canvas says of a file, in its name.
type upload struct {
	account book.Account
	name    string
	late    bool
	number  string // Canvas's for the file
	rest    string // the name that the student gave it
}

var (
	// Moodle writes NAME_ID_assignsubmission_file, as a folder or before the file's own name.
	moodleName = regexp.MustCompile(`(?:^|/)(([^/]+)_(\d+))_assignsubmission_(?:file|onlinetext)_?/?(.*)$`)
	// Canvas writes lastfirst_LATE_USER_FILE_ before it, or anon_CODE for the first three.
	canvasName = regexp.MustCompile(`(?:^|/)(?:([^\p{Lu}\s/_]+)_(LATE_)?([1-9]\d*)|(LATE_)?(anon_\w{5}))_(?:([1-9]\d*)_(.+)|(?:text|link)\.html)$`)
)

func uploadOf(name string) (upload, bool) {
	if m := moodleName.FindStringSubmatch(name); m != nil {
		return upload{account: book.Account{Site: book.Moodle, ID: m[3], Prefix: m[1]}, name: m[2], rest: m[4]}, true
	}
	if m := canvasName.FindStringSubmatch(name); m != nil {
		account := book.Account{Site: book.Canvas, ID: m[3] + m[5], Prefix: m[1] + m[5]}
		return upload{account: account, name: account.Prefix, late: m[2]+m[4] != "", number: m[6], rest: m[7]}, true
	}
	return upload{}, false
}

// isByChance reports whether a name such as lab_1_2_mine.pdf only looks like one of Canvas's.
func (u upload) isByChance(signed []string) bool {
	const shortest = 4
	return u.number != "" && len(u.number) < shortest && !anonymous.MatchString(u.name) && signed != nil &&
		!slices.ContainsFunc(signed, func(name string) bool { return book.SharesWord(name, u.name) })
}

// A roster is the students, as they become known.
type roster struct {
	lesson   string // the notebook's name, less its ending
	students []*student
}

type student struct {
	book.Student
	claims []claim
	strays []*file
}

func (s *student) flag(format string, args ...any) {
	if flag := fmt.Sprintf(format, args...); !slices.Contains(s.Flags, flag) {
		s.Flags = append(s.Flags, flag)
	}
}

// A claim is a hand-in that may count for a student.
type claim struct {
	*HandIn
	own      bool // the student handed it in, and not a partner
	partners []string
	flags    []string // for if it counts
}

// enrol goes from the surest evidence to the least sure: the account, the name that was typed, and the path.
func (r *roster) enrol(handIns []*HandIn) {
	uploaders := map[*HandIn]int{} // the position of the uploader among the names
	for _, h := range handIns {
		if u, ok := uploadOf(h.Path); ok && !u.isByChance(h.names) {
			uploaders[h] = r.enrolUpload(h, u)
		}
	}
	for _, h := range handIns {
		uploader, isUpload := uploaders[h]
		for i, name := range h.names {
			if !isUpload || i != uploader {
				s := r.named(name)
				s.claims = append(s.claims, claimOf(h, i, !isUpload && i == 0))
			}
		}
	}
	for _, h := range handIns {
		if _, isUpload := uploaders[h]; !isUpload && h.names == nil {
			r.enrolByPath(h)
		}
	}
}

func claimOf(h *HandIn, position int, own bool) claim {
	c := claim{HandIn: h, own: own}
	if len(h.names) > 1 {
		c.partners = slices.Delete(slices.Clone(h.names), position, position+1)
		c.flags = []string{"a pair with " + strings.Join(c.partners, " and ")}
	}
	return c
}

// enrolUpload returns which of the typed names is the uploader's.
func (r *roster) enrolUpload(h *HandIn, u upload) int {
	s := r.withAccount(u)
	position := slices.IndexFunc(h.names, func(name string) bool { return book.SameName(name, u.name) })
	if position >= 0 && u.account.Site == book.Canvas {
		s.Name = h.names[position] // Canvas has run the words together
	}
	if position < 0 {
		position = slices.IndexFunc(h.names, func(name string) bool { return book.SharesWord(name, u.name) })
	}
	c := claimOf(h, max(position, 0), true)
	if isAnonymous := anonymous.MatchString(u.name); h.names != nil && position < 0 && !isAnonymous {
		c.flags = append(c.flags, "signed “"+strings.Join(h.names, " & ")+"”")
	}
	if u.late {
		c.flags = append(c.flags, "late")
	}
	if position >= 0 {
		s.Signs = h.names[position]
	}
	s.claims = append(s.claims, c)
	return max(position, 0)
}

var anonymous = regexp.MustCompile(`^(anon_|Participant)`)

func (r *roster) find(is func(*student) bool, otherwise book.Student) *student {
	if at := slices.IndexFunc(r.students, is); at >= 0 {
		return r.students[at]
	}
	r.students = append(r.students, &student{Student: otherwise})
	return r.students[len(r.students)-1]
}

func (r *roster) withAccount(u upload) *student {
	name := u.name
	if anonymous.MatchString(name) && u.account.Site == book.Moodle {
		name += " " + u.account.ID
	}
	return r.find(func(s *student) bool { return s.Account == u.account }, book.Student{Name: name, Account: u.account})
}

func (r *roster) named(name string) *student {
	return r.find(func(s *student) bool { return book.SameName(s.Name, name) || book.SameName(s.Signs, name) }, book.Student{Name: name})
}

// enrolByPath is for a file with no name inside. A report is named after its author, as in "Zoë - 01-lab.pdf".
func (r *roster) enrolByPath(h *HandIn) {
	title := copyNumber.ReplaceAllString(stem(h.Path), "")
	author, _, isReport := strings.Cut(title, " - ")
	if isReport && h.problem != "" {
		h.names = splitNames(author)
	}
	for i, name := range h.names {
		s := r.named(name)
		s.claims = append(s.claims, claimOf(h, i, i == 0))
	}
	if h.names != nil {
		return
	}
	// A notebook that can be marked may be anyone's, so it is never added to a neighbour's row.
	if s := r.ownerOf(h.Path); s != nil && h.problem != "" {
		s.claims = append(s.claims, claim{HandIn: h, own: true})
		return
	}
	name := cmp.Or(strings.Trim(path.Join(path.Dir(h.Path), strings.Trim(strings.Replace(title, r.lesson, "", 1), " -_")), "."), stem(h.Path))
	c := claim{HandIn: h, own: true, flags: []string{"no name inside, so named after the file"}}
	if path.Dir(h.Path) == "." && title != stem(h.Path) { // "lab (2)" may be another person's "lab"
		name = stem(h.Path)
	}
	s := r.named(name)
	s.claims = append(s.claims, c)
}

// ownerOf returns the one student who has hand-ins in the nearest folder that has any, or nil.
// The top folder is the whole class's.
func (r *roster) ownerOf(name string) *student {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		var found []*student
		for _, s := range r.students {
			if slices.ContainsFunc(s.claims, func(c claim) bool { return c.own && strings.HasPrefix(c.Path, folder+"/") }) {
				found = append(found, s)
			}
		}
		if len(found) == 1 {
			return found[0]
		} else if found != nil {
			return nil
		}
	}
	return nil
}

func (r *roster) placeStray(f *file) {
	f.fate = cmp.Or(f.problem, "not a hand-in")
	s := r.ownerOf(f.Path)
	if u, ok := uploadOf(f.Path); ok {
		s = r.withAccount(u)
	}
	f.isStray = s == nil
	if s != nil {
		s.strays, f.fate = append(s.strays, f), f.fate+"; came with the work of "+s.Name
	}
}
