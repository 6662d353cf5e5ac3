package publish

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/cmd/internal/lite"
)

const settingsFile = "jupyter-lite.json"

type object = map[string]any

// replaced are the plugins whose work the extension does, or that would mislead here.
var replaced = []string{
	"@jupyterlite/services-extension:default-drive",
	"@jupyterlite/application-extension:service-worker-manager",
	"@jupyterlite/application-extension:clear-browser-data",
	"@jupyterlite/application-extension:share-file", // a link does not carry the student's work
}

var inLabPage = strings.NewReplacer("Loading JupyterLite...", "Opening the lab …", `<link rel="manifest" href="../manifest.webmanifest" />`, `<link rel="icon" href="data:,">`)

// addLab adds JupyterLite with the extension. It comes after all steps that add parts, since it lists them.
func (s *site) addLab() error {
	folder, err := s.setup.JupyterLite(s.ctx)
	if err != nil {
		return err
	}
	app, err := readAll(folder)
	if err != nil {
		return err
	}
	s.addLicence("JupyterLite", string(app["LICENSE"]))
	for _, name := range []string{"index.html", "LICENSE", "manifest.webmanifest", "lab/favicon.ico"} {
		delete(app, name)
	}
	maps.Copy(s.files, app)
	s.files["lab/index.html"] = []byte(inLabPage.Replace(string(app["lab/index.html"])))
	s.files["service-worker.js"] = lite.Script("offline")
	extension := append(lite.Script("page", install.LabStyle), install.LabScript...)
	name := hashOf(extension) + ".js"
	s.files["extensions/nnlab/"+name] = extension

	var settings struct {
		Config  object `json:"jupyter-config-data"`
		Version int    `json:"jupyter-lite-schema-version"`
	}
	if err := json.Unmarshal(app[settingsFile], &settings); err != nil {
		return err
	}
	defaults := maps.Clone(install.LabDefaults)
	// An uploaded table would open in front of the lesson.
	defaults["@jupyterlab/filebrowser-extension:browser"] = object{"autoOpenUploads": false}
	maps.Copy(settings.Config, object{
		"appName": "nnlab", "defaultKernelName": install.KernelName, "exposeAppInBrowser": true, "faviconUrl": "data:,",
		"federated_extensions": []object{{"name": "nnlab", "load": name, "extension": "./extension"}},
		"disabledExtensions":   replaced,
		"settingsOverrides":    defaults,
		"nnlab":                s.settings,
	})
	s.files[settingsFile], err = json.Marshal(settings)
	return err
}
