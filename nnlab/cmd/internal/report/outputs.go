package report

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// HandInKey marks, in its metadata, the output of the cell that hands in, which is no part of a report.
const HandInKey = "nnlab_hand_in"

var finishedBar = regexp.MustCompile(`^.* █{30} 100%  took \S+$`)

// addOutputs leaves out those that only said how far the work had got.
func (d *document) addOutputs(outputs []ipynb.Output) {
	var stream strings.Builder // a run of outputs on one stream is one part
	for i, o := range outputs {
		switch {
		case o.Metadata[HandInKey] != nil, finishedBar.MatchString(o.Data.Text("text/plain")):
		case o.Type == ipynb.Error:
			d.add(part{Kind: failure, Text: d.tidy(o.String())})
		case o.Type == ipynb.Stream:
			stream.WriteString(o.String())
			if i+1 == len(outputs) || outputs[i+1].Name != o.Name {
				d.add(part{Kind: printed, Text: d.tidy(stream.String())})
				stream.Reset()
			}
		default:
			d.add(d.partOf(o.Data))
		}
	}
}

// partOf takes the richest form of an output.
func (d *document) partOf(forms ipynb.Bundle) part {
	if html := forms.Text("text/html"); html != "" {
		return part{Kind: shown, Text: html}
	} else if url := pictureIn(forms); url != "" {
		return part{Kind: shown, Text: fmt.Sprintf(`<img src="%s" alt="">`, url)}
	} else if text := forms.Text("text/markdown") + forms.Text("text/latex"); text != "" {
		return part{Kind: prose, Text: text}
	}
	return part{Kind: printed, Text: d.tidy(forms.Text("text/plain"))}
}

var notBase64 = regexp.MustCompile(`[^A-Za-z0-9+/=]`)

// pictureIn returns a data URL, or "" if no form is a picture.
func pictureIn(forms ipynb.Bundle) string {
	for _, mime := range []string{"image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"} {
		if data := forms.Text(mime); strings.Contains(data, "<svg") {
			return "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString([]byte(data))
		} else if data != "" {
			return "data:" + mime + ";base64," + notBase64.ReplaceAllString(data, "")
		}
	}
	return ""
}

func picturesOf(c ipynb.Cell) map[string]string {
	var attachments map[string]ipynb.Bundle
	_ = json.Unmarshal(c.Attachments, &attachments) // the reader notes each picture that it misses
	pictures := map[string]string{}
	for name, forms := range attachments {
		pictures["attachment:"+name] = pictureIn(forms)
	}
	return pictures
}

var (
	terminalCodes = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b\x0c\x0e-\x1f]|(?m:^.*\r)`)
	kernelFolder  = regexp.MustCompile(`/\S*/gonb_[0-9a-f]{8}/`)
	anyHome       = regexp.MustCompile(`\B/(home|Users)/[\w.-]+`)
)

// tidy returns printed text as a terminal leaves it, without the folders of the author's machine.
func (d *document) tidy(text string) string {
	text = terminalCodes.ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), "")
	text = kernelFolder.ReplaceAllString(text, "")
	home, _ := os.UserHomeDir()
	for _, folder := range [][2]string{{d.Folder, "."}, {home, "~"}} {
		if len(folder[0]) > 1 && strings.Contains(text, folder[0]) {
			text = regexp.MustCompile(`\B`+regexp.QuoteMeta(folder[0])+`([^\pL\d_-]|$)`).ReplaceAllString(text, folder[1]+"$1")
		}
	}
	return strings.Trim(anyHome.ReplaceAllString(text, "~"), "\n")
}
