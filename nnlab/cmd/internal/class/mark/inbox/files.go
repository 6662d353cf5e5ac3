package inbox

import (
	"archive/zip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// The limits on what is read.
const (
	largestFile   = 200e6
	mostUnpacked  = 20 // times the size of an archive, beyond largestFile
	mostEntries   = 50_000
	deepestNested = 3
)

// A file is one that was handed in, perhaps inside an archive or a mail.
type file struct {
	Path     string // from the top of the download, through any archives
	onDisk   string
	modified time.Time
	problem  string // why it cannot be read
	fate     string
	isStray  bool
}

// A gatherer lists files. What it unpacks gets a number for a name, so no entry can choose its place.
type gatherer struct {
	ctx     context.Context
	scratch string
	files   []*file
	written int
}

func gather(ctx context.Context, from string, o Options) ([]*file, error) {
	info, err := os.Stat(from)
	if err != nil {
		return nil, disk.Unreadable(from, err)
	}
	g := gatherer{ctx: ctx, scratch: o.Scratch}
	if err := os.MkdirAll(o.Scratch, 0o700); err != nil {
		return nil, err
	}
	switch top := (&file{onDisk: from, modified: info.ModTime()}); {
	case info.IsDir():
		err = g.walk(from, o.Ignore)
	case strings.EqualFold(filepath.Ext(from), ".zip"):
		room := largestFile + mostUnpacked*info.Size()
		if err := g.unzip(top, 0, &room); err != nil {
			return nil, fmt.Errorf("%s cannot be unpacked: %w", from, err)
		}
	default:
		top.Path = filepath.Base(from)
		g.add(top, 0, nil)
	}
	return g.files, errors.Join(err, ctx.Err())
}

func (g *gatherer) walk(folder string, ignore []string) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		f := &file{Path: name, onDisk: filepath.Join(folder, name)}
		info, statErr := os.Lstat(f.onDisk)
		switch err = errors.Join(err, statErr); {
		case err != nil:
			f.problem = "it cannot be read"
		case name != "." && slices.ContainsFunc(ignore, func(other string) bool { return isSame(info, other) }):
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		case entry.IsDir():
			return g.ctx.Err()
		case !info.Mode().IsRegular():
			f.problem = "it is a link or the like, which is not followed"
		default:
			f.modified = info.ModTime()
		}
		g.add(f, 0, nil)
		return nil
	})
}

func isSame(info fs.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

// add lists a file, or what is in it. Room is what the student's archive that it comes from may still unpack.
func (g *gatherer) add(f *file, depth int, room *int64) {
	f.Path = norm.NFC.String(f.Path)
	unpack := map[string]func(*file, int, *int64) error{".zip": g.unzip, ".eml": g.unmail}[strings.ToLower(path.Ext(f.Path))]
	if unpack != nil && f.problem == "" && !isDebris(f.Path) {
		if info, err := os.Stat(f.onDisk); err == nil && room == nil {
			room = new(largestFile + mostUnpacked*info.Size())
		}
		before, err := len(g.files), errors.New("it lies in too many others")
		if depth < deepestNested && room != nil {
			err = unpack(f, depth+1, room)
		}
		if err == nil && len(g.files) > before {
			return
		}
		f.problem = "there is no file in it"
		if err != nil {
			f.problem = "it cannot be unpacked: " + err.Error()
		}
	}
	g.files = append(g.files, f)
}

func (g *gatherer) unzip(f *file, depth int, room *int64) error {
	archive, err := zip.OpenReader(f.onDisk)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	defer func() { _ = archive.Close() }()
	if len(archive.File) > mostEntries {
		return fmt.Errorf("it has more than %d files", mostEntries)
	}
	for _, entry := range archive.File {
		if entry.FileInfo().IsDir() || g.ctx.Err() != nil {
			continue
		}
		name := entry.Name
		if !utf8.ValidString(name) { // Windows made it
			name, _ = charmap.CodePage850.NewDecoder().String(name)
		}
		inner := &file{Path: path.Join(f.Path, path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]), modified: entry.Modified}
		content, err := entry.Open()
		if err != nil {
			inner.problem = "it cannot be unpacked: " + err.Error()
			g.add(inner, depth, room)
			continue
		}
		g.addUnpacked(inner, content, depth, room)
		content.Close()
	}
	return nil
}

func (g *gatherer) addUnpacked(f *file, content io.Reader, depth int, room *int64) {
	g.written++
	f.onDisk = filepath.Join(g.scratch, fmt.Sprint(g.written))
	limit := min(*room, largestFile)
	size, err := copyTo(f.onDisk, io.LimitReader(content, limit+1))
	switch {
	case err != nil:
		f.problem = "it cannot be unpacked: " + err.Error()
	case size > limit:
		f.problem = "it is too large"
	}
	if f.problem != "" {
		os.Remove(f.onDisk)
	}
	if depth == 0 { // in the class's download, one student's archive must not use up the room of the others
		g.add(f, depth, nil)
		return
	}
	*room = max(0, *room-size)
	g.add(f, depth, room)
}

func copyTo(path string, content io.Reader) (int64, error) {
	target, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	size, err := io.Copy(target, content)
	return size, errors.Join(err, target.Close())
}

// unmail lists a mail's attachments, in a folder named after the sender.
func (g *gatherer) unmail(f *file, depth int, room *int64) error {
	opened, err := os.Open(f.onDisk)
	if err != nil {
		return err
	}
	defer opened.Close()
	message, err := mail.ReadMessage(opened)
	if err != nil {
		return err
	}
	folder := *f
	if sender, err := mail.ParseAddress(message.Header.Get("From")); err == nil {
		folder.Path += "/" + strings.ReplaceAll(strings.TrimSpace(sender.Name+" <"+sender.Address+">"), "/", " ")
	}
	if sent, err := message.Header.Date(); err == nil {
		folder.modified = sent
	}
	return g.attachments(folder, textproto.MIMEHeader(message.Header), message.Body, depth, room)
}

func (g *gatherer) attachments(folder file, header textproto.MIMEHeader, body io.Reader, depth int, room *int64) error {
	kind, about, _ := mime.ParseMediaType(header.Get("Content-Type")) // without it, this is plain text
	if strings.HasPrefix(kind, "multipart/") {
		parts := multipart.NewReader(body, about["boundary"])
		for {
			part, err := parts.NextRawPart()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			if err := g.attachments(folder, part.Header, part, depth, room); err != nil {
				return err
			}
		}
	}
	_, disposition, _ := mime.ParseMediaType(header.Get("Content-Disposition"))
	name := disposition["filename"]
	if name == "" {
		name = about["name"]
	}
	if decoded, err := new(mime.WordDecoder).DecodeHeader(name); err == nil {
		name = decoded
	}
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	}
	if name != "" {
		g.addUnpacked(&file{Path: folder.Path + "/" + path.Base(name), modified: folder.modified}, body, depth, room)
	}
	return nil
}

// isDebris reports whether a system or a program made the file, and no person.
func isDebris(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return slices.Contains([]string{"__MACOSX", ".ipynb_checkpoints", ".git", ".DS_Store", "Thumbs.db", "desktop.ini"}, part) ||
			strings.HasPrefix(part, "._") || strings.HasPrefix(part, "~$") || strings.HasPrefix(part, ".~lock")
	})
}
